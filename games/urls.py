from django.urls import include, path

# A hall's phones ask most often, so their routes are tried first.
_FEATURES = (
    "live",
    "orders",
    "pages",
    "library",
    "events",
    "guests",
    "corrections",
    "webhooks",
    "sales",
    "teams",
)

urlpatterns = [path("", include(f"games.{feature}.urls")) for feature in _FEATURES]
