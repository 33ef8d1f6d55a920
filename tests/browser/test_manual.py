"""The manual that the site carries."""

import re


def test_every_link_in_the_page_and_the_manual_leads_to_a_page_and_a_heading(site):
    links = [
        (page.parent / (target or page.name), anchor)
        for page in (site / "index.html", *site.glob("manual/*.html"))
        for target, anchor in re.findall(
            r'<(?:a|img) [^>]*?(?:href|src)="(?!https?:)([^"#]*)#?([^"]*)"', page.read_text("utf-8")
        )
    ]
    assert len(links) > 80
    assert [
        (path.name, anchor)
        for path, anchor in links
        if not path.exists() or (anchor and f'id="{anchor}"' not in path.read_text("utf-8"))
    ] == []
    assert "660,148" in (site / "manual/counting.html").read_text("utf-8")
