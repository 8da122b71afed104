import pytest

from smallprint.analysis.facts.practices.collecting import data_collected
from smallprint.analysis.facts.practices.data_types import DPV_TERMS
from smallprint.analysis.facts.practices.english import data_types
from smallprint.text.context.outline import sentences_in_context


def types_in(text):
    """Return the types as words, with a minus before those that are not collected."""
    found = data_collected(sentences_in_context(text))
    return {("-" if each.kind == "data_not_collected" else "") + each.value for each in found}


@pytest.mark.parametrize(
    ("text", "types"),
    [
        ("We collect your name, e-mail address and phone number.", "name email phone"),
        ("Fernpost logs IP addresses and advertising IDs.", "ip_address device_id"),
        ("WE COLLECT YOUR DATE OF BIRTH AND GENDER.", "age gender"),
        ("To sign up, you give us a username, email and password.", "email"),
        ("You must provide a valid email address to open an account.", "email"),
        ("Your GPS location is collected while the app is open.", "precise_location"),
        ("We may collect information about your location.", "approximate_location"),
        ("With your permission, we access your contacts and photos.", "contacts photos"),
        ("We store the messages you send to other members.", "messages"),
        ("We ask hosts for a passport and a selfie.", "government_id photos"),
        ("We keep your order history and bank details.", "purchases payment"),
        ("We record the pages you visit and your heart rate.", "usage health"),
        ("We use your voice recordings to create a voiceprint.", "voice biometrics"),
        ("Our payment processor collects your card number.", "payment"),
        ("We collect:\n\n- Name\n- Address\n- Phone", "name address phone"),
        ("# What we collect\n\n- Email address\n- Age", "email age"),
        ("We collect technical data. This includes your IP address.", "ip_address"),
        ("We collect data that does not name you, such as a device ID.", "device_id"),
        ("We collect, but are not limited to, your postal address.", "address"),
        ("We collect not only your name but also your birthday.", "name age"),
        ("What we collect may include but not be limited to a profile photo.", "photos"),
        ("Do you collect my phone number?\n\nYes.", "phone"),
        ("| Data | Why |\n|---|---|\n| Email address | To sign you in |", "email"),
    ],
)
def test_finds_what_is_collected(text, types):
    assert types_in(text) == set(types.split())


@pytest.mark.parametrize(
    ("text", "types"),
    [
        ("We do not collect your name or phone number.", "-name -phone"),
        ("We don’t collect, sell or share biometric data.", "-biometrics"),
        ("We never sell or collect health data.", "-health"),
        ("Fernpost does not log IP addresses.", "-ip_address"),
        ("We collect no health information.", "-health"),
        ("Your precise location is never collected.", "-precise_location"),
        ("No IP addresses are logged.", "-ip_address"),
        ("We do not have access to your card number.", "-payment"),
        ("We collect your email address, but not your phone number.", "email -phone"),
        ("We do not collect your name, but we do log your IP address.", "-name ip_address"),
        ("We do not collect your name; we collect your email address.", "-name email"),
        ("We collect your age and we do not collect your gender.", "age -gender"),
        ("We collect your age and never store your passport.", "age -government_id"),
        ("We log your IP address (we never ask for your name) and age.", "ip_address -name age"),
        ("We do not sell your data, and we collect your email address.", "email"),
        ("We never collect:\n\n- your contacts\n- biometric data", "-contacts -biometrics"),
        ("We will never:\n\n- collect your GPS location\n- sell your name", "-precise_location"),
        ("# Data we do not collect\n\n- Health data\n- Gender", "-health -gender"),
        (
            "# Data we don't collect\n\nHealth data, gender and passports.",
            "-health -gender -government_id",
        ),
        ("We do not collect sensitive data. This includes health data.", "-health"),
        ("Do you collect my phone number?\n\nNo.", "-phone"),
        ("We do not collect any data other than your email address.", "email"),
        (
            "We don't collect your exact location, only your IP address.",
            "-precise_location ip_address",
        ),
        ("We no longer collect your date of birth.", "-age"),
        ("We neither collect nor store your contacts.", "-contacts"),
        ("We use your age and do not use your gender.", "age"),
        ("Data we collect:\n\n- Email address: yes\n- Biometric data: no", "email -biometrics"),
        ("| Sold | Data | Collected |\n|---|---|---|\n| No | Email address | Yes |", "email"),
        (
            "| Data | Sharing | Why |\n|---|---|---|\n| Email address | Not shared | Login |",
            "email",
        ),
        ("| Data | Collected? |\n|---|---|\n| Health data | Not collected |", "-health"),
        ("We do not collect:\n\n- Gender\n\nWe do collect:\n\n- Age", "-gender age"),
        ("We will not ask you to provide your passport.", "-government_id"),
        ("We and our partners collect your IP address, not your name.", "ip_address -name"),
        ("We never collect the following.\n\n- Health data\n- Photos", "-health -photos"),
        (
            "Because we care a great deal about you and your privacy, we do not collect from "
            "anyone who uses the service any of the kinds of data below:\n\n- Gender",
            "-gender",
        ),
    ],
)
def test_tells_what_is_not_collected(text, types):
    assert types_in(text) == set(types.split())


@pytest.mark.parametrize(("yes", "no"), [("Yes", "No"), ("YES", "NO"), ("✓", "✗"), ("✅", "❌")])
@pytest.mark.parametrize("row", ["| {0} | {1} |", "| {1} | {0} |"])
def test_reads_a_table_of_answers(row, yes, no):
    cells = [("Category", "Collected"), ("---", "---"), ("Email", yes), ("Biometric data", no)]
    assert types_in("\n".join(row.format(*each) for each in cells)) == {"email", "-biometrics"}


def test_a_row_answered_no_denies_only_its_category():
    text = (
        "| Category | Examples | Collected |\n|---|---|---|\n"
        "| Biometric information | Fingerprints, voice recordings and health data | NO |"
    )
    assert types_in(text) == {"-biometrics"}


@pytest.mark.parametrize(
    "text",
    [
        "Contact us by email or phone.",
        "Write to us at our postal address or this email address.",
        "We collect your company name and domain name.",
        '"Personal data" means any data about you, such as your name or IP address.',
        "# Glossary\n\nIP address: a number that identifies a device on a network.",
        "Personal data is any information such as a name, email address or phone number.",
        "Welcome.\n\n# Biometric data\n\nSee below.",
        "We do not sell your email address.",
        "We will never ask for your card number by email.",
        "We do not store your full card number.",
        "We do not collect your precise location unless you allow it.",
        "We do not knowingly collect the names or photos of children.",
        "You may not collect other members' email addresses.",
        "Do not send us health information.",
        "Sellers should never request your card number.",
        "Guest accounts cannot access private messages.",
        "Do not collect email addresses.",
        "Advertisers may collect your IP address.",
        "Other websites may collect your name and email address.",
        "Google collects your IP address when you use its maps.",
        "Unlike other apps, which track your precise location, we respect you.",
        "Cardwick collects your card number under its own privacy policy.",
        "Your fingerprint data is stored only on your device.",
        "You can browse without giving us your name.",
        "A copyright notice must include your name, address and telephone number.",
        "# Job applicants\n\nWe collect your passport and date of birth.",
        "Our partners' own sites may collect your email address.",
        "Your bank may ask for your passport.",
        "We have not collected biometric data from children.",
        "Never share your card number with anyone.",
        "We will notify you by email, and you can phone us.",
        "You can delete your photos at any time.",
        "Adwick serves the ads here and does not track your name or email address.",
        "We never request your card number in an unsolicited call.",
        "You must be at least 16 years of age.",
    ],
)
def test_finds_nothing_in(text):
    assert types_in(text) == set()


def test_a_plain_statement_outweighs_a_denial_and_a_denial_a_passing_mention():
    assert types_in("We collect your name. Our blog does not collect your name.") == {"name"}
    assert types_in("We use card details for billing. We never see card details.") == {"-payment"}


def test_quotes_the_plainest_sentence_and_gives_the_vocabulary_term():
    text = "We use your email address for receipts. We collect your email address."
    [statement] = data_collected(sentences_in_context(text))
    assert (statement.first, statement.dpv) == (1, "https://w3id.org/dpv/pd#EmailAddress")


def test_every_type_has_names_and_a_term():
    assert set(data_types.NAMES) == set(DPV_TERMS)
    assert {*data_types.NAMES_IF_OWNED, *data_types.NAMES_IF_LISTED} <= set(DPV_TERMS)


def test_data_that_the_service_cannot_reach_is_not_collected_by_it():
    assert types_in("Your chat history is stored on your own phone.") == set()
    assert types_in("We store your messages in a form that we cannot decrypt.") == set()


@pytest.mark.parametrize(
    "text",
    [
        "We do not store IP addresses in our analytics tool.",
        "We will never ask for your credit card number.",
        "We do not keep payment details related to donations.",
        "# Cookies\n\nWe do not collect your email address.",
        "# Crash reports\n\nWe do not collect your email address.",
        "We count visits with Matomo. We do not store your IP address.",
        "For downloads, we do not log your IP address.",
        "If you take the quiz, we count the answers. We do not collect your name.",
        "We at Fernpost count visits. Tallywick does not store your IP address.",
    ],
)
def test_a_denial_about_one_tool_or_about_impostors_is_no_fact(text):
    assert list(data_collected(sentences_in_context(text))) == []


def test_a_sentence_that_denies_what_is_plainly_collected_denies_nothing():
    text = "We collect your name. We do not collect your name, gender or phone number."
    assert types_in(text) == {"name"}


@pytest.mark.parametrize(
    "text",
    [
        "In addition, we do not log your IP address.",
        "We at Fern-Post count visits. Fern-Post does not store your IP address.",
    ],
)
def test_a_denial_for_the_whole_service_stands(text):
    assert types_in(text) == {"-ip_address"}
