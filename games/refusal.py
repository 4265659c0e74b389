class Refusal(Exception):
    """Input that cannot be accepted. The message names the cause and the remedy.

    `field` is the option at fault, so that a form can show the message beside it.
    """

    def __init__(self, field: str, message: str) -> None:
        super().__init__(field, message)
        self.field = field
        self.message = message

    def __str__(self) -> str:
        return self.message
