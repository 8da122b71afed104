"""A tiny model for French, German and Polish, and texts in those languages.

One phrase scores about 0.95, as in the tiny English model, but each language judges that score in
its own way.
"""

from msgspec.structs import replace
from tiny_model import tiny_model, words_for

from smallprint.model.folder import WORDS
from smallprint.model.manifest import Language

ARBITRATION, LIABILITY, INDEMNITY, MORAL_RIGHTS, OWN_RISK = 339, 149, 146, 118, 286
PHRASES = {
    ARBITRATION: "arbitrage, schiedsgericht, arbitrażowy",
    LIABILITY: "responsabilité totale, gesamthaftung, całkowita odpowiedzialność",
    INDEMNITY: "indemniser, freizustellen, zwolnić",
    MORAL_RIGHTS: "droit moral",
    OWN_RISK: "vos risques",
}
FRENCH_CLAUSES = [
    "Conditions générales d'utilisation",
    "En utilisant le service, vous acceptez les présentes conditions et notre politique.",
    "Tout litige entre vous et nous est soumis à un arbitrage dans la ville de notre siège.",
    "Notre responsabilité totale est limitée aux sommes que vous nous avez versées.",
    "Vous acceptez de nous indemniser pour toute réclamation qui est liée à votre compte.",
    "Vous renoncez à votre droit moral sur les contenus que vous publiez sur le service.",
]
FRENCH = "\n\n".join(FRENCH_CLAUSES)
GERMAN = """Allgemeine Geschäftsbedingungen

Mit der Nutzung des Dienstes stimmen Sie diesen Bedingungen und unserer Datenschutzerklärung zu.

Über alle Streitigkeiten zwischen Ihnen und uns entscheidet ein Schiedsgericht an unserem Sitz.

Unsere Gesamthaftung ist auf den Betrag begrenzt, den Sie für den Dienst gezahlt haben."""
POLISH = """Regulamin serwisu

Korzystając z serwisu, użytkownik akceptuje niniejszy regulamin oraz naszą politykę prywatności.

Wszelkie spory, które wynikają z umowy, są rozstrzygane przez sąd arbitrażowy w naszej siedzibie.

Nasza całkowita odpowiedzialność jest ograniczona do kwoty, która została zapłacona za usługi.

Użytkownik zobowiązuje się zwolnić nas z roszczeń, które są związane z jego kontem lub danymi."""


def tiny_multilingual_model(version="tiny-languages", languages=("fr", "de", "pl")):
    """French shows what it finds, but `MORAL_RIGHTS` is experimental there.

    German finds only `ARBITRATION`, with a lower probability. Polish is experimental.
    """
    model = tiny_model()
    sure = [replace(case, odds=(1.0, 1.0), shown_from=0.8) for case in model.manifest.cases]
    french = [replace(c, experimental=True) if c.id == MORAL_RIGHTS else c for c in sure]
    german = [
        replace(c, odds=(1.0, -1.0)) if c.id == ARBITRATION else replace(c, threshold=0.99)
        for c in sure
    ]
    known = {
        "fr": Language(cases=french),
        "de": Language(cases=german),
        "pl": Language(cases=sure, experimental=True),
    }
    listed = {code: known[code] for code in languages}
    words = words_for([case.id for case in sure], PHRASES)
    return model.with_manifest(version=version, languages=listed).with_weights(WORDS, words)
