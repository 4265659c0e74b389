"""Takes an order through its steps to files, links and mail."""
