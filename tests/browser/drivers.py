"""Firefox and WebKit. Playwright cannot drive stock ones, so Selenium does."""

import glob
import os
import subprocess
from contextlib import contextmanager

from tests.browser.hosting import find_program
from tests.helpers import unavailable


@contextmanager
def launch_firefox(preferences=()):
    from selenium import webdriver

    browser = find_program("FIREFOX", "firefox-esr", "firefox")
    driver = find_program("GECKODRIVER", "geckodriver")
    if not (browser and driver):
        unavailable(
            "no Firefox or no geckodriver: put them on PATH, or set FIREFOX and GECKODRIVER"
        )
    options = webdriver.FirefoxOptions()
    options.binary_location = browser
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)  # so no other host can be reached
    for name, value in dict(preferences).items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as firefox:
        firefox.set_window_size(1280, 900)
        yield firefox


@contextmanager
def launch_webkit(host):
    """Debian's webkit2gtk-driver, on a virtual screen. Every request is sent to `host`."""
    from selenium import webdriver

    driver, screen = find_program("WEBKITDRIVER", "WebKitWebDriver"), find_program("XVFB", "Xvfb")
    browsers = glob.glob("/usr/lib/*/webkit2gtk-4.*/MiniBrowser")  # noqa: PTH207
    if not (driver and screen and browsers):
        unavailable("no WebKit: install webkit2gtk-driver and xvfb")
    command = [screen, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            options = webdriver.WebKitGTKOptions()
            options.binary_location = browsers[0]
            options.add_argument("--automation")
            ours = host.url.split("/")[2]
            # No "noProxy": WebKitGTK 2.50 reads past the end of that list, and crashes in about one
            # launch of ten. Its driver then waits for ever.
            proxy = {"proxyType": "manual", "httpProxy": ours, "sslProxy": ours}
            options.set_capability("proxy", proxy)
            environment = os.environ | {"DISPLAY": f":{xvfb.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(driver, env=environment)
            with webdriver.WebKitGTK(options, service) as webkit:
                webkit.set_window_size(1280, 900)
                yield webkit
        finally:
            xvfb.terminate()
