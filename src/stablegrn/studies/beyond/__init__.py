"""Our own methods, beside those of the papers."""
