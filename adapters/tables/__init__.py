"""Users' word lists and tables: plain text, CSV, TSV and spreadsheets, in and out."""
