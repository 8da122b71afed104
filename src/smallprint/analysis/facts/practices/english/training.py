"""The English words that say whether users' data trains artificial intelligence."""

# A sentence without any of these strings is not read further.
SCREEN = (
    *("train", "tune", "tuning", "machine", "model", "artificial", "llm", "teach", "learn from"),
    *(" ai", "(ai", '"ai', "a.i.", " ml", "neural"),
)

# What is done, and to what.
ACTS = {
    "train": """train, trained, training, retrain, retraining, fine tune/tuning/tuned, finetune,
        finetuning, teach""",
    "train_on": "train/trains/trained/training on, learn/learns from",
    "as_training_data": """as/in/into/create/build/generate our/a/the? training data/dataset/set,
        for machine learning, for ai and/or machine learning, for ai/ml development/improvement,
        for/in model development/improvement""",
    "improve": """improve, improving, improvement, develop, developing, development, build,
        building, enhance, enhancing, refine, refining, optimize, optimise, optimizing, optimising,
        tune, tuning""",
    "ai": """ai, a . i, artificial intelligence, llm, llms, neural network, genai,
        language/generative/foundation/foundational/learning model""",
    "machine_learning": "machine/deep learning, ml",
    "model": "model",
    "algorithm": "algorithm, algorithmic, classifier",
    "system": """system, technology, technologies, software, chatbot, bots, engine, filter,
        speech/voice/image/facial recognition, automated method/tool""",
    "ai_feature": """ai feature/tool/service/powered/enabled/product/agent/assistant/driven/based,
        ai generated/provider/functionality/output/chatbot""",
    "people": """staff, employee, personnel, team, agents, moderator, representative, reviewer,
        workforce, people, you""",
    "nothing": """training data/dataset/set/method/material/file/plan/course/session/program/video,
        training process/event/provider, train time/ticket/station/journey,
        staff/employee/quality/security/privacy/agent/receive/receives/your training,
        quality and/or training, training and/or quality, train or otherwise support,
        business/device/pricing/subscription/phone model, pre trained/training, been trained,
        trained to, a/an/any/your fine tuned, model name/number/provider/term""",
}
# These can stand between "improve" and the model that is improved.
BEFORE_A_MODEL = frozenset(
    """, ( ) and or our its the their a any other own new of these such future proprietary internal
    underlying generative large test testing evaluate evaluating evaluation validating validation
    maintaining operating deploy deploying operate provide maintain support validate create research
    further accuracy quality performance safety capabilities algorithms conversational better
    speech""".split()
)
CONJUNCTIONS = frozenset(", and or".split())
OWNERS = frozenset("our its the their".split())
INCLUDING = frozenset("including include includes like as".split())
BY_MEANS_OF = frozenset("through using via by use with".split())
# After one of these, a model is no longer what "train" acts on.
ENDS_AN_OBJECT = frozenset("we you that which how ; | .".split())

# Whose data it is, and who trains.
PARTIES = {
    "users_data": """your, you provide/submit/share/upload/give/tell/post/send/enter/create/make,
        about/from/identify you, text/anything/what you, data/information that? we collect,
        usage/response data/information,
        user/users/customer/customers/member/members/artist/creator/client, input, prompt,
        conversation, chat, message, submission, recording, interaction""",
    "personal_data": "personal data/information",
    "data": """data, information, content, output, materials, photo, image, file, post, code,
        communication, document, music, art, audio, video, transcription, note, email, upload,
        selfie, responses, queries, them, activity, record, transcript, history, log, text""",
    "feedback": "feedback, your feedback/suggestion",
    "use": """use, uses, used, using, utilize, utilise, sell, sold, collect, process, processed,
        processing, feed, fed, retain, store, stored, keep, analyze, analyse, included, take,
        leverage, trains, is/are trained, improved using, help/helps us/to/train/improve""",
    "share": "share, shared, sharing, disclose, disclosed, license, licensed",
    "licence": """you also/hereby/further? grant, royalty free right/license/licence,
        this license/licence""",
    "we": "we, us, our, ourselves",
    "own_content": """our content/materials/site/website/articles/data, this site/website,
        site/website content""",
    "ban": """you may/must/shall/will/can/should/wo/ca/do/are also? not, you agree/undertake not,
        user/users/customer/parties/others/licensee may/must/shall/will not, must not be,
        may not be used to/for/in, not allowed/permitted, you are/will be? not? permitted/allowed,
        you agree that you, no one may, you may/can only? use/apply, users may/can only use,
        you ca not do, prohibited, forbidden, prohibit, restricted from, acceptable use,
        restriction, scrape, scraping, crawl, crawler, scraper, data mining/mine, competing,
        competitor, that/which compete, reverse engineer/engineering, our prior? express? written,
        grant/granted to? you, not consent/authorize/authorise/authorized/authorised,
        violation/breach of, you have no right, no using, other users/members content,
        commercial use does not, require/requires a separate? license/licence,
        permission/license/licence from us""",
    "user_trains": """you may/can? also? train/finetune/build, you may/can? also? fine tune,
        allow/allows/let/lets/enable/enables you/users/customers to? train/build/create/fine,
        you use/upload to, to train a model, you can/may create, you retain/own, you can/may upload,
        train your, customer may use/train, your own/custom/personal/private? ai/avatar? model,
        custom model, you are solely? responsible, you represent/warrant, ability to train""",
    "others": """they do/will/may/can/are, their own? ai/model, its api,
        third party ai/model/models/llm? provider/service/vendor/tool,
        ai/model/llm/service provider/vendor/partner, our provider/vendor/subprocessor/partner,
        some models, third party model, used by third parties, others will/may, other companies,
        prevent bots, external/public ai? model, publicly available ai""",
    "other_sources": """publicly available, public source/data, from the internet, synthetic data,
        third party source, licensed data, third party data, large amounts""",
    "some_data": "this/that/such/these/those user? data/information",
    "one_case": """generalized, generalised, non personalized, workspace api/apis/data,
        google user/api/apis/workspace, gmail, enterprise, business user/plan/account/customer,
        paid service/plan/tier, temporary chat, incognito, education/student account/user,
        biometric, children data/information/personal, from/of/about/as children/minors,
        under 13/16/18, under the age, sensitive data/information/personal""",
    "pointer": """for more? information/details about/on, learn more about,
        learn/explain/explains how, describes how, please see/refer, see the/our,
        withdraw your? consent, this section, these are the terms, we updated, updated this/terms,
        controller, if we ever/decide, indemnify, not responsible/liable,
        no representation/warranty, excluding, has/have opted out of""",
    "nothing": """without restriction, you can/may not opt, your output/benefit/privacy/use,
        unless/where prohibited, not prohibited, prohibit us, your experience, if/unless you do not,
        prompt logging, you do not want/wish, they may/can/will/are also? be? used,
        they do not identify, they are not used, they learn from data, your balance""",
}
# What shows that a sentence is about the service, whoever else it names.
OWN_CONDUCT = {
    "uses": "we may/might/can also? use your/the/customer/user",
    "itself": """we do/will/shall/wo not use/train, we will? never use/train/sell, we may use,
        us to use, by us, we nor, we and our, ourselves, our own? ai? model/algorithm/classifier,
        our own? or, train our""",
}
# Only the analysis of this, to improve a service by machine learning, is taken for training.
USERS_CONTENT = ("your content", "user content", "customer content")
# Under such a heading, an item that names no data is still a use of users' data.
HEADINGS = {
    "purposes": """use/uses/process/processing of? your? personal? data/information, purpose,
        how/why we use/process, data/information is/are used, legal/lawful basis/bases,
        legitimate interest, data use/usage/processing""",
    "ban": "prohibited, prohibition, restriction, acceptable use, you can/may/must/ca not",
}
# A sentence that opens with one of these forbids something.
OPENS_AN_ORDER = ("do not", "don't", "never", "please do not", "no part")

# Whether it is done, and what choice users have.
POSITIONS = {
    "not": "not, never, no longer",
    "no": "no, neither, nothing, none, under no circumstances, is/are excluded from",
    "new_clause": "but, however, although, and/so we, and may, so there, otherwise we",
    "opt_out": """opt/opts/opted/opting out, optout, you have opted out,
        unless you have? opt/opted out,
        unless you have? turn/turned/switch/switched it/this/the? setting? off, unless you disable,
        turn/switch/toggle it/this/that/them? off,
        turned/turning/switched/switching it/this/the? setting? off, disable, disabling, disabled,
        turn/switch ai/model? training off, you do not want/wish/opt, you would? prefer/rather,
        to object, choose/elect not to, be excluded from,
        you can/may also? object/exclude/withdraw/refuse/stop/prevent, unless you object/decline,
        unless you tell/instruct/notify us otherwise/not, choose/decide/control/manage whether,
        you can/may choose/decide/control/manage how/if,
        option/ability/right/choose to exclude/refuse/stop/prevent, us to stop, objection,
        refuse/deactivate/stop/decline the/this/our/such use, uncheck, untick,
        ask/tell/instruct us not, you can/may request that, to stop/prevent your/us,
        subject to your settings, depending on your settings, on/enabled by default,
        you can/may change/adjust/control/manage this, private/privacy mode""",
    "opt_in": """opt/opts/opted/opting in/into, off/disabled by default,
        if/when/where/until you have? expressly/explicitly? consent/consented/agree/agreed,
        if/when/where/until you have? expressly/explicitly? allow/permit/authorize,
        if/when/where/until you have? enable/enabled this/it/training/the,
        until you have? expressly/explicitly? choose/direct/give/ask/instruct,
        with/without your/customer/their? prior? express/explicit/separate? written? consent,
        with/without your/customer/their? prior? express/explicit? permission/instruction,
        express/explicit/affirmative permission/consent, given/give/provided us/your? consent,
        given/give/grant/granted us/your? permission, ask/obtain/seek for? your consent/permission,
        if/when/where you have? turn/turned it/this? on, without first? obtaining/asking/getting,
        you can/may voluntarily, subject to your consent,
        you can/may? choose/elect to share/join/contribute/participate/allow/donate""",
    "unless": "unless you/customer/user, unless otherwise? agreed/authorized/instructed/enabled",
    "other_basis": "legitimate interest, where/if/when required",
    "no_choice": """you? can/may not opt out, no way/option/right/need to opt out, no opt out,
        you can/may withdraw your? consent""",
    "nothing": """but? not limited/only, without limitation/restriction, whether or not,
        no ai training, opt in feature/service, has/have opted out, at no cost/charge,
        we have disabled, that/which is/are/do/does/can not, not identify/identifiable/personal""",
}
# A choice beside one of these is about something other than training.
OTHER_CHOICES = frozenset(
    """marketing newsletter newsletters promotional cookies advertising ads sale arbitration offers
    notifications emails sharing features recommendations location""".split()
)
# A "not" denies training only before the verb of training, or before one of these.
VERBS_OF_USING = frozenset(
    """use used using utilize utilise utilized sell sold share shared collect process processed
    allow permit store stored retain retained scan analyze analyse license disclose access feed fed
    leverage review provide send sent include included contribute""".split()
)
REFERS_BACK = frozenset("this that such it these so".split())
NAMES_A_CONTROL = frozenset("opt optout opting object setting settings default".split())
# A row with one of these as a whole cell gives consent as its legal basis.
CONSENT_CELLS = frozenset(("consent", "your consent", "explicit consent"))
OPENS_A_PURPOSE = ("to ", "and to ", "this includes")
