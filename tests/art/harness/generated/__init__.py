"""Programs that are written by code: too large, too regular or too many to keep as files."""
