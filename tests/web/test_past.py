"""The audit that a page opens on, which is the latest session's."""

from serving import CAMPAIGN, Served


def test_the_audit_has_the_disputes_and_refunds_that_followed_the_end(tmp_path):
    lines = "charge Ana 1\nend\ndispute Ana -- I never spent it\ngrant Ana 1 -- a refund"
    with Served(tmp_path, campaign=CAMPAIGN + lines) as served:
        status, audit = served.ask("Ana", "audit?session=1")
    assert status == 200
    assert "I never spent it" in audit and "After session 1" in audit and "a refund" in audit
    assert "<b>Ana</b> <span>3 PCN</span>" in audit
