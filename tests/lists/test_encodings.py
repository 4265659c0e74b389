import pytest

from games.lists.options import Options
from games.lists.reading import read_file
from tests.harness import HARD_TO_PRINT, ICEBREAKER


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("items", [HARD_TO_PRINT, ["一月", "二月", "三月"], ["кот", "пёс"]])
def test_unicode_with_or_without_a_mark(items, encoding, mark):
    assert read_file("a.txt", (mark + "\r\n".join(items)).encode(encoding)).items == items


@pytest.mark.parametrize(
    ("encoding", "items"),
    [
        ("cp1252", "|".join(ICEBREAKER)),
        ("cp1252", "café|tea|milk"),
        ("cp1252", "Oak|It’s|£5"),
        ("cp1252", "Größe|Äpfel|Tür"),
        ("cp1252", "niño|mañana|¿Qué tal?"),
        ("cp1252", "Smörgås|blåbær|smørrebrød"),
        ("cp1252", "frère|mère|père"),
        ("cp1252", "pão|maçã|limões"),
        ("cp1252", "Wait…|“Quoted” – dashed"),
        ("cp1252", "città|perché|così"),
        ("mac-roman", "Crème brûlée|Piñata|Smörgås"),
        ("mac-roman", "café|tea|milk"),
        ("mac-roman", "|".join(ICEBREAKER)),
        ("cp850", "Crème brûlée|Piñata|Smörgås"),
        ("cp1250", "Zażółć gęślą jaźń|łódź|kot"),
        ("cp1250", "kůň|řeka|čaj|žába|město"),
        ("cp1257", "ąžuolas|ėriukas|šuo"),
        ("cp1254", "ağaç|şeker|kırmızı"),
        ("cp1251", "кошка|собака|дом"),
        ("koi8-r", "кошка|собака|дом"),
        ("cp1253", "γάτα|σκύλος|σπίτι"),
        ("cp1255", "חתול|כלב|בית"),
        ("cp1256", "قطة|كلب|بيت"),
        ("cp874", "แมว|สุนัข|บ้าน"),
        ("cp932", "ねこ|犬|りんご"),
        ("cp932", "東京|大阪|京都"),
        ("gbk", "苹果|香蕉|朋友"),
        ("big5", "蘋果|香蕉|朋友"),
        ("cp949", "사과|바나나|친구"),
    ],
    ids=lambda value: value[:12],
)
def test_older_encodings_are_detected_and_reported(encoding, items):
    reading = read_file("a.txt", items.replace("|", "\n").encode(encoding))
    assert reading.items == items.split("|")
    assert "not UTF-8" in reading.notes[0]


def test_the_encoding_can_be_chosen():
    assert read_file("a.txt", b"\xe8aj", Options(encoding="cp1250")).items == ["čaj"]
