"""The logs hold whispers: only the browser that was given this run's key may see or change them."""

import secrets
from hmac import compare_digest

from flask import g, redirect, request
from werkzeug import Response

from sel_audit.desk.state import desk
from sel_audit.events import Phrase

LOOPBACK = "127.0.0.1"
REFUSED = Phrase(
    "This page needs the desk's key. Open the address that sel-audit's window shows, or start "
    "sel-audit again.",
    "Cette page demande la clé du bureau. Ouvrez l'adresse qu'affiche la fenêtre de sel-audit, ou "
    "relancez sel-audit.",
)
_POLICY = (
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'nonce-{nonce}'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def admit() -> Response | None:
    """Runs before anything else, even for an address that does not exist."""
    g.nonce = secrets.token_urlsafe(16)
    port, host = request.environ["SERVER_PORT"], request.headers.get("Host", "")
    if host not in (f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost")):
        return _refusal()
    # A cookie goes to every port of its host, so a page of another local server could bring it.
    if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
        return _refusal()
    cookie = f"sel-audit-{port}"
    if request.method == "GET" and _is_key(request.args.get("key", "")):
        response = redirect("/", 303)
        response.set_cookie(cookie, desk().key, httponly=True, samesite="Lax")
        return response
    from_afar = request.headers.get("Sec-Fetch-Site") in ("same-site", "cross-site")
    is_visit = request.headers.get("Sec-Fetch-Dest") == "document" and request.full_path == "/?"
    if not _is_key(request.cookies.get(cookie, "")) or (from_afar and not is_visit):
        return _refusal()
    return None


def shield(response: Response) -> Response:
    response.headers.update(
        {
            "Content-Security-Policy": _POLICY.format(nonce=g.nonce),
            "Cache-Control": "no-store",
            "Cross-Origin-Resource-Policy": "same-origin",
            "Referrer-Policy": "same-origin",
            "X-Content-Type-Options": "nosniff",
        }
    )
    return response


def _is_key(given: str) -> bool:
    return compare_digest(given.encode(errors="replace"), desk().key.encode())


def _refusal() -> Response:
    return Response(f"{REFUSED.fr}\n\n{REFUSED.en}\n", 403, mimetype="text/plain")
