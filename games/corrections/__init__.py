"""Changes an event's cards after they were ordered: by correcting them, or by dealing again."""
