"""Companies that policies often name, and the capitalised words that name no company."""

WELL_KNOWN = frozenset(
    """adobe adroll adyen airtable akamai algolia alipay amazon amplitude anthropic apple appsflyer
    applovin atlassian auth0 aws azure bing braintree braze brevo bugsnag chargebee chartbeat
    cloudflare cloudfront comscore crashlytics criteo datadog digitalocean disqus doubleclick
    equifax experian facebook fastly firebase freshdesk fullstory google hcaptcha heroku hetzner
    hotjar hubspot intercom jumio klarna klaviyo linkedin liveramp mailchimp mailgun marketo matomo
    meta microsoft mixpanel nielsen okta onetrust onfido openai optimizely oracle outbrain paddle
    paypal pinterest plaid posthog postmark quantcast recurly salesforce sendgrid sentry shopify
    snowflake stripe taboola tiktok transunion twilio twitter typeform veriff vimeo worldpay youtube
    zendesk zoho zuora""".split()
)
LEGAL_FORMS = frozenset(
    "inc llc ltd limited gmbh corp corporation plc ag ab bv sa sas sarl oy pty pte llp".split()
)
# These go on after a company's name to name one of its services, as in "Amazon Web Services".
PRODUCT_WORDS = frozenset(
    """analytics web services cloud platform platforms ads adsense adwords pay payments maps tag
    manager workspace clarity ireland technologies software labs systems group online admob firebase
    recaptcha teams azure""".split()
)
ORDINARY_ENDINGS = tuple(
    "tion tions ment ments ing ies ers ors ants ents ical ian ese ity ced zed sed ted".split()
)
NO_COMPANY = frozenset(
    """a an the we our us you your i it its they their this these those that such some any all each
    other others if when for in on to by with as at and or not no yes please see here more however
    service services provider providers partner partners affiliate affiliates third party parties
    vendor vendors processor processors subprocessor subprocessors sub controller company companies
    customer customers user users member members account accounts personal data information content
    privacy policy policies notice statement terms agreement section article cookie cookies site
    sites website websites app apps application applications platform product products software
    business advertising advertisers advertiser ad ads marketing analytics payment payments social
    media network networks cloud hosting email mail support security legal law government
    authorities authority public group internet web online mobile device devices usage log contact
    name address location profile identifiers sensitive standard contractual clauses act regulation
    framework shield commission union european europe united states kingdom america american
    california canada australia india china japan germany france ireland netherlands switzerland
    singapore brazil israel sweden spain italy korea russia mexico english swiss federal national
    international digital alliance initiative android ios chrome safari firefox windows javascript
    flash bluetooth wi fi wifi settings help center centre program programs premium pro plus free
    seller sellers buyer buyers merchant merchants host hosts employer employers developer
    developers client clients administrator administrators owner owners publisher publishers
    visitors subscribers contractors agents subsidiaries sponsors purpose purposes category
    categories recipient recipients type description technology technologies tools none do how what
    who why secure transport local pixel pixels beacons tracking session performance functional
    essential necessary art reseller finance my there first last new once only also while whilst
    each every both right rights lead block street floor suite custom click open articles contractor
    optical artificial machine addendum annex appendix exhibit schedule austria belgium bulgaria
    cyprus czech denmark estonia finland greece hungary iceland latvia lithuania luxembourg malta
    norway poland portugal romania ukraine""".split()
)

SHARING = {
    "share": """share, shared, sharing, disclose, disclosed, transfer, transferred, send, sent,
        pass, passed, transmit, transmitted, forward, forwarded, sell, sold, provide, provided,
        give""",
    "rely": """we also/currently/may? use, we also/may? work/partner with, we rely on, uses,
        we also/may? utilize/utilise/engage/employ, we have? partnered/engaged with?, we are using,
        processed/handled/hosted/stored/managed securely? by/on/with/through/via""",
    "recipients": """provider, processor, subprocessor, vendor, partner, recipient, supplier,
        subcontractor, contractor, analytics service/tool/company/companies, payment gateway""",
    "example": "such as, including, include, like, e g, for example, namely, is, are, called",
    "not": "not, never, no, neither, nor",
    "data": "data, information, details, address, email, name, number, identifier",
    "no_sharing": """sign/log/signing/logging in/up/into, login, sign on, opt/opting out, from,
        trademark, learn more, more information, privacy policy/notice/statement, browser, download,
        app store, not responsible, terms of, you agree, you may/can/must, fan page,
        share/shares/provide/provides/send/sends with/to? us, acquired, subsidiary of, refund,
        you to share/disclose/send/post, the terms, your interactions, accordance with,
        customer/user uses, if you use, may use with, share our content,
        sharing/social/share button/plugin, social media button/plugin, ability for you,
        for information only, another party, affiliate partnership/program/link, common control,
        you provide/give/send directly to, unresolved complaint""",
    "nothing": "provided by, not limited",
}
# Software that a service runs itself receives nothing from it.
RUNS_IT_ITSELF = ("self-host", "self host", "open source", "open-source", "our own server")
BROWSERS = frozenset("chrome edge safari internet".split())
ON_ITS_BEHALF = ("on our behalf", " for us")
TRANSFERS = frozenset("transfer transfers transferred".split())
AFTER_A_NAME = frozenset(
    """for to and or in as is which who that a an our on by with so when if etc software services
    service provides processes""".split()
)
BEFORE_A_RECIPIENT = frozenset("with to".split())
BEFORE_A_PURPOSE = ["order", "to"]
BETWEEN_NAMES = frozenset(", ( ) . : ; and or".split())
