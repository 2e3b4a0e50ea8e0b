"""The SQLite database: tables, migrations, erasure and backups."""
