"""In the first step of reading, a file or a paste becomes a table."""
