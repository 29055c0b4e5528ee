"""The wording and the spreadsheets of campaigns."""
