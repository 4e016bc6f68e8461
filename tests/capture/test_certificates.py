"""`ignore_https_errors` holds for the page's origin alone, even where another has the same certificate."""

import ssl
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.capture.pages import RED, WHITE, Site


@pytest.fixture
def sites(tmp_path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=127.0.0.1")
    unsigned = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(days=1))
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (tmp_path / "site.pem").write_bytes(secret + unsigned.sign(key, hashes.SHA256()).public_bytes(pem))
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "site.pem")
    with Site(tls) as own, Site(tls) as other:
        yield own, other


def test_only_the_pinned_origin_is_allowed_and_only_with_the_key(shoot, sites):
    own, other = sites
    sheets = [
        own.add("/a.css", "#a { background: red }\n/*# sourceMappingURL=a.map */", kind="text/css"),
        other.add("/b.css", "#b { background: red }", kind="text/css"),
        own.add("/moved.css", status=302, Location=f"{other.url}/b.css"),
    ]
    own.add("/a.map", '{"sources": ["a.scss"], "mappings": "AAAA"}')
    links = "".join(f'<link rel="stylesheet" href="{sheet}">' for sheet in sheets)
    url = own.page(f'{links}<div id="a">One</div><div id="b">Two</div><iframe src="{other.page("Three")}"></iframe>')
    shot = shoot(url, ignore_https_errors=True)
    assert (shot.pixel(390, 9), shot.pixel(390, 29)) == (RED, WHITE)
    assert "a.scss" in shot.everything
    assert f"The certificate of {own.url} is not trusted (ERR_CERT_AUTHORITY_INVALID)" in shot.notes
    assert f"Nothing was loaded from {other.url}" in shot.notes

    refused = shoot.blocker(url)
    assert refused.type == "certificate_refused" and "`ignore_https_errors: true`" in refused.next

    away = shoot.blocker(own.add("/away", status=302, Location=f"{other.url}/page"), ignore_https_errors=True)
    assert away.type == "certificate_refused" and other.url in away.message and f"only for {own.url}" in away.next
    assert other.seen == []
