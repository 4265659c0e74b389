from django.core.wsgi import get_wsgi_application

from bingo_site.startup import load_django

load_django()

from games.files import storage  # noqa: E402

storage.use_request_timeouts()
application = get_wsgi_application()
