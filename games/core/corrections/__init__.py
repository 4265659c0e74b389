"""Changes what cards say and how they look, and never which square stands where."""
