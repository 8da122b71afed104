import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smallprint.analysis.facts.provisions import EXTRACTORS
from smallprint.analysis.facts.provisions.date_lines import with_date_lines
from smallprint.text.context.outline import sentences_in_context


def stated(text):
    """Return each statement with its quote."""
    sentences = with_date_lines(text, sentences_in_context(text))
    return [
        (each, text[sentences[each.first].start : sentences[each.last].end])
        for extract in EXTRACTORS
        for each in extract(sentences)
    ]


def values(text, kind):
    return list(dict.fromkeys(each.value for each, _ in stated(text) if each.kind == kind))


def table(*rows):
    rule = "|".join("---" for _ in rows[0].split("|"))
    return "\n".join(f"| {row} |" for row in (rows[0], rule, *rows[1:]))


@pytest.mark.parametrize(
    ("text", "periods"),
    [
        ("We keep server logs for thirty (30) days.", [("P30D", "server logs")]),
        ("Voice clips are erased within 48 hours.", [("PT48H", "Voice clips")]),
        ("We hold on to invoices for seven years.", [("P7Y", "invoices")]),
        ("We store your route history for a year.", [("P1Y", "your route history")]),
        ("Deleted notes may remain in our backups for six weeks.", [("P6W", "Deleted notes")]),
        ("We delete logs older than 14 days.", [("P14D", "logs")]),
        ("We delete logs once they are 14 days old.", [("P14D", "logs")]),
        ("We do not keep receipts for more than 18 months.", [("P18M", "receipts")]),
        ("The retention period for call recordings is 90 days.", [("P90D", "call recordings")]),
        (
            "We keep chats for 30 days, and invoices are kept for ten years.",
            [("P30D", "chats"), ("P10Y", "invoices")],
        ),
        (
            "We keep chats for 30 days and invoices for ten years.",
            [("P30D", "chats"), ("P10Y", "invoices")],
        ),
        (
            "We answer requests within 30 days, and keep the correspondence for two years.",
            [("P2Y", "correspondence")],
        ),
        (
            "We keep data for these periods:\n\n- Crash reports: 90 days\n- Orders: 6 years",
            [("P90D", "Crash reports"), ("P6Y", "Orders")],
        ),
        (
            table("Purpose | Data | Retention", "Security | Sign-in records | 12 months"),
            [("P12M", "Sign-in records")],
        ),
        (table("What | How long", "Support tickets | 3 years"), [("P3Y", "Support tickets")]),
        ("# Data retention\n\nWithin 30 days we will answer your letter.", []),
        ("If you ask us to delete your data, we will respond within 30 days.", []),
        ("Within 30 days we will answer any request to delete your data.", []),
        ("Requests to delete your data are answered within one month.", []),
        ("This cookie stores your account name for 12 months.", []),
        (
            "# Cookies\n\n" + table("Name | Purpose | Duration", "fp_id | Counts visits | 2 years"),
            [],
        ),
        ("We keep it for 90 days.", [("P90D", None)]),
        ("# How long we keep data\n\nWe review this section every 12 months.", []),
        ("We never store data on people under the age of 16 years.", []),
        ("Files are deleted within the next 30 days.", [("P30D", "Files")]),
        ("We keep order records for two years to handle refunds.", [("P2Y", "order records")]),
        ("In the past 12 months we have stored these kinds of information.", []),
        ("We give 30 days' notice before we delete your account.", []),
        ("We delete the data of children under 13 years of age.", []),
        ("We delete accounts of anyone who is not 16 years old.", []),
        ("You must delete all copies of our content within 10 days.", []),
        ("We will remove your address from our mailing list within 10 days.", []),
        ("# Job applicants\n\nWe keep your documents for six months.", []),
        (table("Data | Collected | Retention", "Fingerprints | No | 30 days"), []),
        (
            "Subject to the law: after 20 days we erase all exported files.",
            [("P20D", "exported files")],
        ),
        ("Despite the removal backups may remain on our servers for a week.", [("P1W", None)]),
        (
            "Emails, cities, and names are retained for two years.",
            [("P2Y", "Emails, cities, and names")],
        ),
    ],
)
def test_retention(text, periods):
    found = [(each.value, each.subject) for each, _ in stated(text) if each.kind == "retention"]
    assert found == periods


@pytest.mark.parametrize(
    ("text", "ages"),
    [
        ("You must be at least sixteen (16) years old to open an account.", [16]),
        ("# Children\n\nFernpost isn't meant for anyone under 13.", [13]),
        ("Fernpost is for people aged 18 and over.", [18]),
        ("Fernpost is an 18+ service.", [18]),
        ("You can't sign up if you're younger than 14.", [14]),
        ("You need to be 13 (or 16 in Norway) to join.", [13, 16]),
        ("You must be 13 or older. Users under 18 need a parent's consent.", [13, 18]),
        ("To join, you must:\n\n- be 15 or older\n- live in Chile", [15]),
        ('Minors may not use Fernpost. "Minors" are people under the age of 17.', [17]),
        ("If we learn that a child under 12 has an account, we close it.", [12]),
        ('"Child" means a person under the age of 13.', []),
        ("We do not knowingly sell the data of consumers under 16.", []),
        ("If you are between 13 and 17, you need a parent's permission.", [13, 18]),
        ("You must be 7 or older to play.", [7]),
        ("We have run for over 15 years, and you must be patient.", []),
        ("We do not collect data from children under 14.", [14]),
        ("You must be 21 or older to buy alcohol.", []),
        ("You must not post images that exploit anyone under 18.", []),
        ("Your password must be at least 12 characters long.", []),
        ("Your account must be at least 14 days old.", []),
        ("You may not use the service except under section 13.", []),
        ("If you are under 18, you may request removal of your posts.", []),
    ],
)
def test_minimum_age(text, ages):
    assert values(text, "minimum_age") == ages


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("These terms are governed by the laws of the State of New Mexico.", ["US-NM"]),
        ("The laws of England and Wales apply to this contract.", ["GB"]),
        ("Swiss substantive law governs our relationship.", ["CH"]),
        ("Oregon law and U.S. federal law govern these terms.", ["US-OR"]),
        ("It is governed by the laws of Ontario and the federal laws of Canada.", ["CA-ON"]),
        ("It is governed by the laws in force in New South Wales, Australia.", ["AU-NSW"]),
        ("It is governed by the laws of the Commonwealth of Virginia.", ["US-VA"]),
        ("It is governed by the laws of West Virginia.", ["US-WV"]),
        ("It is governed by the laws of Northern Ireland.", ["GB"]),
        ("It is governed by the laws of the State of Georgia.", ["US-GA"]),
        ("It is governed by the laws of Georgia, and Tbilisi's courts decide.", ["GE"]),
        ("In Europe, Irish law applies, and elsewhere the laws of Utah apply.", ["IE", "US-UT"]),
        ("Texas law governs, and the courts of Ohio hear all cases.", ["US-TX"]),
        ("It is governed by the laws of Japan, and Singapore is the seat.", ["JP"]),
        ("It is governed by Iowa law, without regard to the laws of Idaho.", ["US-IA"]),
        ("The governing law is that of Malta.", ["MT"]),
        ("Governing law: Estonia", ["EE"]),
        (table("Region | Governing law | Courts", "Asia | Singapore | Tokyo"), ["SG"]),
        ("The Federal Arbitration Act governs this section.", []),
        ("The courts of Dublin, Ireland have exclusive jurisdiction.", []),
        ("These terms bind Fernpost, a company organized under the laws of Delaware.", []),
        ("The software is subject to the export laws of the United States.", []),
        ("If French law applies to you, you have more rights.", []),
        ("California law gives residents the right to know what applies.", []),
        ("These terms are not governed by the laws of Nevada.", []),
    ],
)
def test_governing_law(text, codes):
    assert values(text, "governing_law") == codes


@pytest.mark.parametrize(
    ("text", "opt_out", "to_sue"),
    [
        ("You may opt out of arbitration within forty-five (45) days.", ["P45D"], []),
        ("If you don't want to be bound by arbitration, tell us within 60 days.", ["P60D"], []),
        ("You can opt out of arbitration. Write to us within 21 days of joining.", ["P21D"], []),
        ("# Arbitration\n\nYou have 30 days to opt out.", ["P30D"], []),
        ("Any claim must be filed within two years after it arises.", [], ["P2Y"]),
        ("You must bring any claim against us within one year.", [], ["P1Y"]),
        ("You have 18 months to sue us.", [], ["P18M"]),
        ("No lawsuit may be started more than six months after the event.", [], ["P6M"]),
        ("Claims not filed within 180 days are permanently barred.", [], ["P180D"]),
        ("We act on a request to opt out of marketing within 10 days.", [], []),
        ("If a claim is not resolved within 60 days, you may commence arbitration.", [], []),
        ("You cannot opt out of arbitration. Send notices within 30 days.", [], []),
        ("You may reject any change to the arbitration clause within 30 days.", [], []),
        ("For any claim you bring, we owe the fees paid in the 12 months before it arose.", [], []),
        ("We keep records for six years after an event, in case a claim is brought.", [], []),
        ("Any warranty claim must be made within 12 months.", [], []),
    ],
)
def test_deadlines(text, opt_out, to_sue):
    assert (values(text, "arbitration_opt_out"), values(text, "time_to_sue")) == (opt_out, to_sue)


@pytest.mark.parametrize(
    ("text", "sums"),
    [
        ("OUR LIABILITY WILL NOT EXCEED SEVENTY-FIVE U.S. DOLLARS (US$75.00).", ["75 USD"]),
        ("Our liability is limited to the greater of $100 or 12 months' fees.", ["100 USD"]),
        ("Our total liability is capped at €1.500,50.", ["1500.50 EUR"]),
        ("Our liability is limited to fifty pounds.", ["50 GBP"]),
        ("Our liability shall not exceed CHF 1'000.", ["1000 CHF"]),
        ("Our liability shall not exceed Rs. 1,00,000.", ["100000 INR"]),
        ("Our liability shall not exceed AUD $250.", ["250 AUD"]),
        ("Our liability shall not exceed $250 CAD.", ["250 CAD"]),
        ("Our liability shall not exceed $1 million.", ["1000000 USD"]),
        ("Our liability is limited to ten New Zealand dollars ($10).", ["10 NZD"]),
        ("All amounts are in Canadian dollars. Our liability is limited to $40.", ["40 CAD"]),
        ("Our liability is limited to the lesser of (a) $500 or (b) your fees.", ["500 USD"]),
        ("Our liability has a $30 cap.", ["30 USD"]),
        ("Our liability has a cap of A$30.", ["30 AUD"]),
        ("You will indemnify us against liability of up to $5,000.", []),
        ("We are not liable for more than $20.", ["20 USD"]),
        ("Our liability will not exceed the greater of:\n\n- your fees\n- $60 in all", ["60 USD"]),
        ("Our liability is limited to the fees paid in 12 months.", []),
        ("If we are liable for less than $10,000, go to small claims court.", []),
        ("We are liable for arbitration fees that exceed $250.", []),
        ("Your liability for a lost card is limited to $50.", []),
        ("Uploads are limited on the $5 plan.", []),
    ],
)
def test_liability_cap(text, sums):
    assert values(text, "liability_cap") == sums


def test_the_quote_of_a_cap_starts_at_its_subject():
    text = f"Our liability for {'lost parcels, late letters, ' * 25}will not exceed $90."
    assert [quote for _, quote in stated(text)] == [text]


@pytest.mark.parametrize(
    ("text", "dates"),
    [
        ("# Terms\n\n## Last updated: March 4th, 2025", ["2025-03-04"]),
        ("Effective 1 Sept. 2024", ["2024-09-01"]),
        ("Last updated: June 8. 2026", ["2026-06-08"]),
        ("Effective date: 2 May 2020 These terms govern your use of the site.", ["2020-05-02"]),
        ("Last revised: June 2023", ["2023-06"]),
        ("Version of 2025-11-30", ["2025-11-30"]),
        ("**Last updated**\n\n9 May 2026", ["2026-05-09"]),
        ("**Last updated**\n\n2026-05-09\n\nWelcome to Fernpost.", ["2026-05-09"]),
        ("# Privacy policy\n\nApril 2, 2022", ["2022-04-02"]),
        ("This policy was last changed on the 3rd of July, 2021.", ["2021-07-03"]),
        ("Updated: 1 May 2025. Effective: 1 June 2025.", ["2025-05-01", "2025-06-01"]),
        ("Updated 25/04/2025", ["2025-04-25"]),
        ("Updated 03.04.2025", ["2025-04-03"]),
        ("Updated 03/04/2025", []),
        ("Updated 03/04/2025\n\nWe opened on 12/25/2019.", ["2025-03-04"]),
        ("Updated 03/04/2025\n\nWe opened on 5 June 2019.", ["2025-04-03"]),
        ("Updated 03/04/2025\n\nOur organisation grants you a licence.", ["2025-04-03"]),
        ("Updated 03/04/2025\n\nFernpost, Inc. authorizes you.", ["2025-03-04"]),
        ("Updated 31 February 2025", []),
        ("Updated 2 May 2025. The previous version was effective 1 May 2020.", ["2025-05-02"]),
        ("Updated 2 May 2025\n\n# Previous versions\n\n- Effective 1 May 2020", ["2025-05-02"]),
        ("These terms replace the version dated 8 March 2019.", []),
        ("Effective 1 May 2025, the family plan costs more.", []),
        ("We follow the Regulation dated 27 April 2016.", []),
        ("Fernpost was founded on 6 June 2011.", []),
    ],
)
def test_updated(text, dates):
    assert values(text, "updated") == dates


PIECES = (
    "we keep|logs|are deleted|for|30|thirty|(30)|days|İ|ß|½|٣|²|$|1,000|laws of|Ohio|governed by"
    "|liability|exceed|updated|May|2025|03/04/2025|under 13|must be|opt out|arbitration|claim"
    "|.|:|(|)|\n|\n\n|\n# |\n- |\n\n2025-01-02\n\n"
).split("|")


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, "|"]), max_size=40).map(" ".join))
def test_any_jumble_gives_whole_quotes(text):
    assert all(quote and each.first <= each.last for each, quote in stated(text))


@pytest.mark.parametrize(
    "piece", ["1", "1,", "one ", "(", "law of ", "updated 1 ", "keep a day ", "$1 "]
)
def test_long_repetitions_are_read_to_the_end(piece):
    text = f"{piece * 1_000}\n\nYou must be 16 or older."
    assert values(text, "minimum_age") == [16]
