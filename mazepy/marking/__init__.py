"""Programs under check, outside the page: each is confined in processes of its own."""
