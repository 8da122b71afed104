"""The English words that say what an address is for."""

PURPOSES = {
    "privacy": """privacy, data protection/controller/subject, dpo, gdpr, ccpa, personal data,
        personal information, your data/information/rights, these/this/such right, opt out of sale,
        exercise, data request, grievance officer, erasure, withdraw your? consent""",
    "other": """copyright, dmca, infringement, arbitration, dispute, refund, press, abuse,
        accessibility, vulnerability, vulnerabilities, disability, disabilities, alternative format,
        billing, law enforcement, these terms, unsubscribe, job, intellectual property, cancel,
        cancelling, subscription, content removal, defamation, trademark""",
    "authority": """commissioner, supervisory/protection authority/authorities, ico, cnil,
        ombudsman, attorney general, protection commission/board/agency, inspectorate,
        consumer affairs""",
    "us": "us, our, we",
    "another_company": """partner, provider, processor, vendor, their, them, dispute resolution,
        third party""",
    "reach": """contact, contacting, contacted, email, emailing, e mail/mailing, write, writing,
        send, sending, reach, reached, ask, question, request, officer, submit, notify,
        let us know""",
}
# The part of an address before the "@" can say by itself what it is for.
PRIVACY_MAILBOXES = ("privacy", "dpo", "gdpr", "ccpa", "dataprotection", "datenschutz", "dsar")
OTHER_MAILBOXES = ("press", "abuse", "dmca", "copyright", "jobs", "careers", "sales", "noreply")
