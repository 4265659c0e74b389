"""A poster leads to a page where people reserve books, and a mail lets them confirm."""
