"""Builds a mail whose HTML shows pictures that travel with it, which Django's classes cannot."""

from collections.abc import Mapping
from email.encoders import encode_base64
from email.mime.base import MIMEBase
from email.mime.image import MIMEImage
from typing import Any

from django.core.mail import EmailMessage, SafeMIMEMultipart, SafeMIMEText

from games.core.screens.letterhead import InlinePicture


class IllustratedMail(EmailMessage):
    """`pictures` go by their Content-IDs, so that a reader fetches nothing."""

    def __init__(self, *, html: str, pictures: Mapping[str, InlinePicture], **rest: Any) -> None:
        super().__init__(**rest)
        self.html, self.pictures = html, pictures

    def attach_calendar(self, name: str, data: bytes) -> None:
        """In base64, the file keeps its line ends and its folding wherever the mail is saved."""
        part = MIMEBase("text", "calendar", charset="utf-8", name=name)
        part.add_header("Content-Disposition", "attachment", filename=name)
        part.set_payload(data)
        encode_base64(part)
        self.attach(part)

    def _create_message(self, text: SafeMIMEText) -> Any:
        """The pictures stand beside the HTML alone, so a reader of the text is offered none."""
        page: MIMEBase = SafeMIMEText(self.html, "html", "utf-8")
        if self.pictures:
            parts = [page, *(_inline(*each) for each in self.pictures.items())]
            page = SafeMIMEMultipart("related", _subparts=parts, type="text/html")
        either = SafeMIMEMultipart("alternative", _subparts=[text, page])
        if not self.attachments:
            return either
        return SafeMIMEMultipart("mixed", _subparts=[either, *self.attachments])


def _inline(content_id: str, picture: InlinePicture) -> MIMEImage:
    part = MIMEImage(picture.data, picture.subtype)
    part["Content-ID"] = f"<{content_id}>"
    name = f"{content_id.partition('.')[0]}.{picture.subtype}"
    part.add_header("Content-Disposition", "inline", filename=name)
    return part
