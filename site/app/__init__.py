"""The page. Only `app.browser` touches the browser; all the rest runs under plain pytest."""
