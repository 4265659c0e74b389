import pytest

from games.core.lists.options import Options
from games.core.lists.reading import read_file
from games.core.refusal import Refusal
from tests.harness import HARD_TO_PRINT, ICEBREAKER, numbered_items


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("items", [HARD_TO_PRINT, ["一月", "二月", "三月"], ["кот", "пёс"]])
def test_unicode_with_or_without_a_mark(items, encoding, mark):
    assert read_file("a.txt", (mark + "\r\n".join(items)).encode(encoding)).items == items


FRENCH = "le café|la crème|le frère|la mère|le gâteau|l'école|la forêt|le garçon|la clé|Noël|l'été"
LISTS = [
    ("cp1252", "|".join(ICEBREAKER)),
    ("cp1252", FRENCH),
    ("cp1252", "Größe|Äpfel|Tür|Mädchen|Straße|Käse|Löffel|Brötchen|Haus|Frühstück|Schlüssel"),
    ("cp1252", "el niño|mañana|¿Qué tal?|el corazón|la araña|el árbol|el pájaro|la canción|el sol"),
    ("cp1252", "Smörgås|blåbær|smørrebrød|kött|räka|ägg|mjölk|bröd|äpple|päron|fågel|häst"),
    ("cp1252", "pão|maçã|limões|coração|irmão|avó|café|lição|açúcar|mãe|árvore|pássaro"),
    ("cp1252", "It’s late|Wait…|“Quoted” – dashed|Costs £5|You’re on mute|Let’s circle back"),
    ("cp1252", "città|perché|così|caffè|università|più|lunedì|papà|libertà|il sole|però"),
    ("cp1252", "Zoé Noël|Hélène Cœur"),
    ("mac-roman", "Begoña Ibáñez|José Núñez"),
    ("cp1250", "Michał Wójcik|Łukasz Wiśniewski|Małgorzata Dąbrowska"),
    ("cp1252", "Wait — what|Well — no"),
    ("mac-roman", FRENCH),
    ("mac-roman", "|".join(ICEBREAKER)),
    ("cp850", FRENCH),
    ("cp1250", "łódź|kot|żaba|gęś|książka|słońce|jabłko|źrebię|śnieg|ręka|mąka|pies"),
    ("cp1250", "kůň|řeka|čaj|žába|město|kočka|měsíc|škola|dům|květina|příroda|děti"),
    ("cp1257", "ąžuolas|ėriukas|šuo|katė|žuvis|saulė|mėnulis|upė|gėlė|žąsis|duona|sūris"),
    ("cp1254", "ağaç|şeker|kırmızı|güneş|çiçek|kuş|balık|köpek|yağmur|kapı|ışık|dağ"),
    ("cp1251", "кошка|собака|дом|солнце|река|дерево|книга|школа|молоко|хлеб"),
    ("koi8-r", "кошка|собака|дом|солнце|река|дерево|книга|школа|молоко|хлеб"),
    ("cp1253", "γάτα|σκύλος|σπίτι|ήλιος|θάλασσα|δέντρο|βιβλίο|σχολείο|γάλα|ψωμί"),
    ("cp1255", "חתול|כלב|בית|שמש|ים|עץ|ספר|מורה|חלב|לחם"),
    ("cp1256", "قطة|كلب|بيت|شمس|بحر|شجرة|كتاب|مدرسة|حليب|خبز"),
    ("cp874", "แมว|สุนัข|บ้าน|ดวงอาทิตย์|ทะเล|ต้นไม้|หนังสือ|โรงเรียน|นม|ขนมปัง"),
    ("cp932", "ねこ|犬|りんご|東京|大阪|京都|さくら|学校|でんしゃ|パン"),
    ("gbk", "苹果|香蕉|朋友|学校|老师|太阳|月亮|电脑|米饭|中国"),
    ("big5", "蘋果|香蕉|朋友|學校|老師|太陽|月亮|電腦|米飯|臺灣"),
    ("cp949", "사과|바나나|친구|학교|선생님|태양|바다|나무|우유|가족"),
]


@pytest.mark.parametrize(("encoding", "items"), LISTS, ids=lambda value: value[:12])
def test_older_encodings_are_detected_and_reported(encoding, items):
    reading = read_file("a.txt", items.replace("|", "\n").encode(encoding))
    assert reading.items == items.split("|")
    assert "not UTF-8" in reading.notes[0]


def test_a_long_file_is_not_taken_for_ascii_by_its_start():
    items = [*(f"{item} {'.' * 50}" for item in numbered_items(4_500)), *FRENCH.split("|")]
    reading = read_file("a.txt", "\n".join(items).encode("cp1252"))
    assert (len(reading.items), reading.guessed_encoding) == (len(items), True)


@pytest.mark.parametrize("name", ["punycode", "idna", "unicode_escape", "rot13", "zlib", "\0"])
def test_only_the_encodings_of_files_can_be_chosen(name):
    with pytest.raises(Refusal, match="There is no encoding"):
        read_file("a.txt", b"Oak", Options(encoding=name))


def test_the_encoding_can_be_chosen():
    assert read_file("a.txt", b"\xe8aj", Options(encoding="cp1250")).items == ["čaj"]
