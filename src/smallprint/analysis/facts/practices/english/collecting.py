"""The English words that say who collects data, and whether they do."""

CLAUSE_WORDS = {
    "we": """we, our app/apps/server/system/site/website/service/software/platform/product,
        our third? party? payment/service? provider/processor/vendor, the company/app""",
    "you": "you, users, customers, members",
    "others": """they, third party/parties, advertisers, ad/advertising/social network,
        these/those/such/other companies/sites/websites/parties/platforms/apps,
        that/this/their company/site/website, some companies/websites/services/apps,
        many/most companies/websites/services/apps, your bank/employer/carrier,
        own sites/websites/apps, scammers""",
    "collect": """collect, collected, collecting, gather, gathered, gathering, obtain, obtained,
        receives, received, logged, recorded, capture, captured, asked, processed, stored, stores,
        retained, inferred, derived, tracked""",
    # These say that data is collected only if the service is their subject.
    "handle": """receive, log, logs, asks, ask/require you to provide/give/share/enter, record, get,
        track, ask, request, requested, require, required, need, access, accesses, accessed,
        process, processes, infer, derive, determine, solicit, see, know, acquire, detect, estimate,
        store, storing, keep, kept, retain, save, saved, hold""",
    "give": """provide, provided, providing, give, submit, submitted, enter, supply, upload,
        uploaded, uploading, tell us, send us, share with us, add, post, import, sync, syncing,
        allow/permit/let us to? access, grant/give us? access""",
    "use": """use, uses, used, share, shared, disclose, disclosed, sell, sold, rent, transfer, send,
        sent, pass, combine, analyze, analyse, verify, display, link, linked, associate, scan, read,
        monitor, publish""",
    "include": "include, included, including, contain, consist, comprise, such as",
    "define": """means, refers/refer to, defined as, defines, the term, is any? information/data,
        is any? personal information/data""",
    "not": "not, never, neither, nor, no longer, at no time/point, under no circumstances",
    "without": "no, without, excluding, rather than, instead of",
    "except": "except, other than, apart from, besides",
    "only": "only",
    "unless": "unless",
    "but": "but, however, although, though, instead, whereas, while, so, because",
    "nothing": """but? not be? limited to, not only/just/more/less/later, whether or not,
        do not track, without limitation/limiting, log in/into/out/on, logged in/into/out,
        terms of use, your use, not required/obliged/obligated/mandatory, not have to,
        but not exclusively, third party payment/service, right to know/access/request,
        no matter""",
}

# What a sentence, its lead-in or its heading is about.
TOPICS = {
    "data": """collect, collected, collection, gather, obtain, receive, provide, give, process,
        processed, personal data/information, data, information, identifiers, categories""",
    "legal_notice": """copyright, dmca, infringement, infringing, counter notice/notification,
        arbitration, dispute, opt out notice, written notice, electronic signature, trademark,
        takedown, notice must/should/shall, withdrawal form, prohibited, agree not, acceptable use,
        liable, liability, indemnify, warranty, warranties, sublicensable, royalty, refund,
        manipulate, solely responsible, exclusive property, authorized/authorised agent, harvest,
        tax exemption, following types of content, content in question, consumer complaint""",
    "request": """contact us, please read/see, your request, verifiable, right to, subject line,
        unsubscribe, opt out, phishing""",
    "out_of_reach": """never leave, not leave, stay/stays/remain/remains on your device/phone,
        only/locally on your device/phone, stored/processed locally,
        stored/kept/saved/stay/stays/remain/remains only? on your own device/phone/computer,
        can not decrypt, unable to decrypt""",
    "own_policy": "their/its own privacy? policy/policies/purposes/terms/practices",
}

BEFORE_AN_ITEM = frozenset(
    ", ; : | ( . and or nor as like including include includes collect collects store provide "
    "upload receive".split()
)
AFTER_AN_ITEM = frozenset(", ; : | ( ) . and or etc nor".split())
OWNERS = frozenset("your their user users".split())
AFTER_A_NOUN = AFTER_AN_ITEM | frozenset(
    "to when for in if from so with on is are as at that you we using based by will may which but "
    "while through only because during unless".split()
)
# A name or pronoun after one of these is no subject.
PREPOSITIONS = frozenset("from about to with of by for on through via identify identifies".split())
CLAUSE_OPENERS = frozenset(", ; : | ( . and that".split())
AUXILIARIES = frozenset("is are was were will be been being may can shall ever has have".split())
# These can stand between "not" and its verb, and between the verbs that it denies.
BETWEEN_VERBS = AUXILIARIES | frozenset(
    ", : or and nor otherwise knowingly intentionally directly actively generally do does we to "
    "for any have want currently automatically typically normally usually ourselves be".split()
)
REFERS_BACK = frozenset("this these such examples that it they those".split())
# A "not" soon after one of these describes a thing, as in "data that does not identify you".
OPENS_AN_ASIDE = frozenset("that which who though although whether".split())
BEFORE_A_DENIAL = frozenset("we do does will wo can ca may must shall should would".split())
PARTICIPLE_ENDINGS = ("ed", "kept", "sold", "sent")
BEFORE_A_PARTICIPLE = frozenset("is are was were be been not never".split())
ANSWERED_NO = ([":", "no"], [":", "never"], [":", "none"], ["not", "collected"])
DENIALS = frozenset("no not never".split())
AND_NOT = frozenset(", or nor".split())
BEFORE_A_DENIED_VERB = frozenset("or nor : we".split())
COLLECTED, IN_ORDER_TO = "collected", "to"
EXAMPLES = frozenset("example examples".split())
AFTER_A_COMPANY = frozenset("does will wo".split())
BY_OTHERS = (["by", "third"], ["by", "them"], ["by", "those"], ["by", "these"], ["by", "other"])
PLAINEST_VERBS = frozenset("collect collects collected".split())
