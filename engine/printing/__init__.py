"""A4 PDFs with embedded fonts. Nothing here is public."""
