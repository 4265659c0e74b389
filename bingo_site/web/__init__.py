"""In the web server, uvicorn holds the connections, and Django answers in a few threads."""
