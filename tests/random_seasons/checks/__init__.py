"""What must hold while a season is played. Each check reads the database for itself."""
