"""Each view's own controls: a module of the view's name, with a `Controls` panel."""
