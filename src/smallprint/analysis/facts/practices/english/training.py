"""The English words that say whether users' data trains artificial intelligence."""

# A sentence without any of these strings is not read further.
SCREEN = ("train", "tun", "machine", "model", "artificial", " ai", "llm", "teach")

WORDS = {
    "train": "train, trained, training, retrain, fine tune/tuning/tuned, finetune, teach",
    "train_ai": "train/trains/trained/training on, for machine learning",
    "use": """use, uses, used, using, utilize, utilise, share, shared, sell, sold, collect, process,
        processed, license, feed, fed, allow, permit, provide, disclose, retain, store, be""",
    "your": """your, user/users/customer/member data/content/input/conversation/prompt,
        you also/hereby/further? grant, royalty free right/license/licence""",
    "improve": """improve, improving, develop, developing, build, building,
        improvement/development of""",
    "ai": """ai, artificial intelligence, machine learning, ml, llm, llms, neural network, genai,
        language/generative/foundation/learning model""",
    "model": "model, algorithm, algorithmic, classifier, ai feature/tool/service/powered",
    "data": """data, information, content, input, output, prompt, conversation, message, materials,
        chat, photo, image, file, recording, post, interaction, communication, code,
        document, music, art, audio, video, transcription, submission, note, email, upload, text,
        anything you, what you, your work, responses, queries, them""",
    "feedback": "feedback, your feedback/suggestion",
    "some_data": """this/that/such/these user? data/information, generalized, generalised,
        workspace api/apis/data, google user data""",
    "we": "we, us, our, ourselves",
    "ban": """you may/must/shall/will/can/should/wo/ca/do/are also? not, agree not, not to use,
        user/users/customer/parties/others may/must/shall/will not, prohibited, forbidden,
        not allowed/permitted, scrape, scraping, crawl, crawler, scraper, data mining/mine, compete,
        competing, competitor, reverse engineer/engineering, written permission/authorization,
        prohibit, restriction, acceptable use, you are/will be? not? permitted/allowed,
        you agree that you, no one may, you may/can use/apply/train/create/upload,
        allow/allows/let/lets you to? train, users/you may/can only use""",
    "not": "not, never",
    "no": "no, neither, nothing, none, under no circumstances",
    "but": "but, however, although, and we",
    "others": """they, their own? ai/model, providers from, third party ai/model/models provider,
        some models, used by third parties, for business users, external/public ai? model,
        publicly available ai""",
    "public": "publicly available, public source, from the internet, third party source",
    "opt_out": """opt/opts/opted/opting out, optout, turn/switch it/this/that? off,
        disable this/it/training, you have opted out, you do not want/wish/opt, object to this/such,
        unless you object/disable, you can/may easily? choose/decide/control whether,
        turn/switch off, turn/switch ai/model? training off""",
    "opt_in": """opt/opts/opted/opting in,
        if/when/where/unless/until you have? expressly/explicitly? consent/agree/allow/enable,
        if/when/where/unless/until you choose/direct/permit/give/ask/instruct/authorize,
        with/without your prior? express/explicit/separate/written? consent/permission/instruction,
        express/explicit permission/consent,
        unless you turn, if you turn it/this? on, without first? obtaining/asking/getting""",
    "no_choice": "you? can/may not opt out, no way/option/right to opt out, no opt out",
    "pointer": """for more? information about/on, learn more about, please see/refer, this section,
        these are the terms, we updated, updated this/terms, controller""",
    "nothing": """not limited/only, without limitation/restriction, whether or not,
        training data/method/material, staff/employee/quality/security/privacy/agent training,
        quality and/or training, train or otherwise support,
        train our? staff/employees/agents/personnel/team, business/device/pricing model, no longer,
        pre trained/training, training and quality, been trained, training process, prompt logging,
        opt in feature/service, has/have opted out, for training purposes and quality,
        at no cost/charge, a/an/any fine tuned""",
}
# A sentence that opens with one of these forbids something.
OPENS_AN_ORDER = ("do not", "don't", "never", "please")
# An opt-out with one of these words is from something other than training.
OTHER_CHOICES = frozenset(
    "marketing newsletter newsletters promotional cookies advertising ads sale arbitration".split()
)
