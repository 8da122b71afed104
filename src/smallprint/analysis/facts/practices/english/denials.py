"""The English words that show a denial of collecting to hold for only a part of a service."""

# Any of these in a sentence makes its denial hold only for some people, cases or parts.
LIMITS = """unless, except, without, if, when, where, while, until, after, once, longer than,
    beyond, other than, child, children, minors, under, full, entire, complete, whole, necessarily,
    always, may/might not, cookie, purpose, for this/these/such/that/any/advertising/marketing,
    in order to, to identify/infer/target/serve/show/use/create/sign/register/browse/access,
    permanently, by default, through, via, in this/these/that/such, from third/other/advertisers,
    plain/clear text, plaintext, with your, together, alongside, as part, by email/phone/telephone,
    in/over an? email, certain, some, additional, on your device, password, secret, anymore,
    retrievable, outside of, for the, about the, should/must not/never, unsolicited, encrypted,
    hashed, either, campaign, students, derived, it does/will/do not, on other, with a view,
    not automatically, for more, for longer, their, of others/other, to use/access/browse,
    anonymous, apart from, most, not otherwise, historical, during, related to, in connection with,
    analytics, advertising technique/technology/partner, will never ask, that payment, in doing so,
    in the process, thereby, here, at this/that point/stage, in these/this/the log,
    in/on/for/with/by this/these/that/such, directly from, un anonymized, unencrypted, raw,
    other members/users/people, your friends/guests/recipients, non users, applicants"""
# A denial under such a heading is about one tool, or warns of impostors.
LIMITING_HEADINGS = """advertising, ads, targeting, fraud, phishing, scam, feature, mode, tool,
    integration, assistant, statistics, research, notification, google/facebook user? data/api,
    free/trial account/plan, forum, blog, comments, social media/network"""
# Parts of a service, about which a passage can be.
PARTS = """cookie, analytics, matomo, piwik, plausible, fathom, hotjar, pixel, beacon, telemetry,
    crash/error/bug/usage report/reporting, diagnostic, survey, poll, newsletter, contest,
    sweepstakes, widget, plugin, plug in, sdk, embed, embedded, captcha, recaptcha, heatmap,
    session recording/replay, contact/feedback form, demo, guest, incognito, private mode,
    this/that/these tool/feature/function/option/process/technology/report/test/check, child,
    children, kids, update check, anonymous/aggregate/aggregated usage? statistics"""
EVERYDAY_TYPES = frozenset(
    "name email phone address ip_address device_id usage approximate_location photos "
    "messages contacts voice".split()
)
# "For downloads, we do not log…" sets a case, and "In addition, we do not log…" sets none.
OPENS_A_CASE = frozenset("for in on with within at during under by upon".split())
OPENS_NO_CASE = """for example/instance/clarity/your/security, for the avoidance, in other words,
    in addition/particular/general/fact/short, at/under/in no, by design"""
OPENS_AN_OCCASION = ("if you ", "when you ", "should you ")
AFTER_A_SUBJECT = (["does", "not"], ["will", "not"], ["wo", "not"])
