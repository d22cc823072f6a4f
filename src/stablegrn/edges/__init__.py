"""Stage 3: expression tables become edge tables."""
