import pytest

from smallprint.analysis.facts.practices.recipients import recipients
from smallprint.text.context.outline import sentences_in_context


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("We share your email address with Mailwick and Zendesk.", ["Mailwick", "Zendesk"]),
        ("We use Google Analytics to count visits.", ["Google Analytics"]),
        ("We use Stripe for billing and Twilio for texts.", ["Stripe", "Twilio"]),
        ("Payments are processed by Cardwick, Inc.", ["Cardwick"]),
        ("Cardwick, our payment processor, handles your order.", ["Cardwick"]),
        ("Stripe takes payments on our behalf.", ["Stripe"]),
        ("We rely on providers such as Amazon Web Services.", ["Amazon Web Services"]),
        ("We share data with these vendors:\n\n- Hostwick (hosting)\n- Auditors", ["Hostwick"]),
        ("| Provider | Purpose |\n|---|---|\n| Hostwick | Hosting |", ["Hostwick"]),
        ("We do not share your data with Facebook.", []),
        ("We never use Google Analytics.", []),
        ("We share data with Service Providers and Affiliates.", []),
        ("We transfer your data to Germany and the United States.", []),
        ("We transfer your data to Portugal.", []),
        ("Our provider is Mailwick GmbH, Linden Street 12, Berlin.", ["Mailwick"]),
        ("We share data with Anti-fraud agencies.", []),
        ("We use Matomo, a self-hosted counter.", []),
        ("You can sign in with Google.", []),
        ("Likewise, our partners set cookies.", []),
        ("We use social buttons from services like Twitter.", []),
        ("Our providers include Outsourced Accountants.", []),
        ("We receive data from partners such as Facebook.", []),
        ('We send your data when you ask, as in "Send my photo to Ada Quill".', []),
        ("At Stripe, we value privacy. You send your data to Stripe.", []),
        ("Contents\n\n" * 15 + "At Stripe, we value privacy. You send your data to Stripe.", []),
        ("We disclose data to firms under common control with Stripe.", []),
        ("We Share Data in Order to Operate.", []),
        ("We use Hotjar (Hotjar Ltd., Malta) to study visits.", ["Hotjar", "Hotjar"]),
        ("We use TLSv1 for uploads.", []),
        ("We use SDKs and Cookies.", []),
        ('Fernpost Ltd ("we") runs the site. You send your data to Fernpost.', []),
        ("# Job applicants\n\nWe share your data with Hirewick.", []),
    ],
)
def test_names_recipients(text, names):
    assert [each.value for each in recipients(sentences_in_context(text))] == names
