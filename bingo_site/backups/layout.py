"""Names the parts of a data folder."""

DATABASE = "bingo.sqlite3"
SECRET_KEY = "secret-key"
FILES = "files"
MAIL = "mail"
