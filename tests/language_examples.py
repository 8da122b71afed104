"""The same few things, written for an invented company in each language but English."""

from typing import NamedTuple


class Examples(NamedTuple):
    title: str
    clause: str
    policy: str
    abbreviated: str  # One sentence with abbreviations.
    lead_in: str
    item: str
    question: tuple[str, str, str]  # With its answer, and what the two state.
    heading: str
    children: str
    contents: str
    definition: str
    table: tuple[str, str, str, str]  # Two columns' names, yes and no.
    wall: str
    login: str
    error: str
    banner: tuple[str, str]  # With its button.
    signpost: str
    terms: str


EXAMPLES = {
    "de": Examples(
        "Datenschutzerklärung",
        "Wir verkaufen Ihre Daten.",
        "Wir speichern Ihre E-Mail-Adresse für ein Jahr. Wir geben keine Daten an Dritte weiter. "
        "Sie können Ihr Konto jederzeit löschen.",
        "Ab dem 1. Januar nutzt ACME.DE gem. Art. 6 Abs. 1 lit. a DSGVO z. B. Ihre Adresse.",
        "Wir werden niemals:",
        "Ihre Daten verkaufen",
        ("Verkaufen wir Ihre Daten?", "Nein.", "Wir verkaufen Ihre Daten nicht."),
        "Daten, die wir erheben",
        "Hinweise für Bewerber",
        "Inhaltsverzeichnis",
        "„Konto“ bezeichnet den Zugang zum Dienst.",
        ("Kategorie", "Erhoben", "Ja", "Nein"),
        "Bitte bestätigen Sie, dass Sie ein Mensch sind.",
        "Melden Sie sich an, um fortzufahren. Passwort vergessen?",
        "Die Seite wurde leider nicht gefunden.",
        ("Wir verwenden Cookies, um unsere Website zu verbessern.", "Alle akzeptieren"),
        "Unsere Datenschutzerklärung finden Sie hier.",
        "AGB",
    ),
    "fr": Examples(
        "Politique de confidentialité",
        "Nous vendons vos données.",
        "Nous conservons votre adresse e-mail pendant un an. Nous ne cédons aucune donnée à des "
        "tiers. Vous pouvez supprimer votre compte à tout moment.",
        "Selon l’art. L. 221-18 et le point 2.3. ci-dessous, M. le Maire répond p. ex. Lundi.",
        "Nous ne ferons jamais ceci\u00a0:",
        "Vendre vos données",
        ("Vendons-nous vos données ?", "Non.", "Nous ne vendons pas vos données."),
        "Les données que nous collectons",
        "Données des mineurs",
        "Sommaire",
        "« Compte » désigne l’accès au service.",
        ("Catégorie", "Collectées", "Oui", "Non"),
        "Veuillez confirmer que vous n’êtes pas un robot.",
        "Connectez-vous pour continuer. Mot de passe oublié ?",
        "La page que vous cherchez est introuvable.",
        ("Nous utilisons des cookies pour améliorer notre site.", "Tout accepter"),
        "Notre politique de confidentialité est disponible ici.",
        "CGU",
    ),
    "es": Examples(
        "Política de privacidad",
        "Vendemos sus datos.",
        "Conservamos su dirección de correo durante un año. No cedemos sus datos a terceros. "
        "Puede eliminar su cuenta en cualquier momento.",
        "Según el art. 6, la Sra. Ruiz envía los datos a EE. UU. y a otros países.",
        "Nunca vamos a:",
        "Vender sus datos",
        ("¿Vendemos sus datos?", "No.", "No vendemos sus datos."),
        "Datos que recopilamos",
        "Datos de menores",
        "Índice",
        "«Cuenta» significa el acceso al servicio.",
        ("Categoría", "Recopilados", "Sí", "No"),
        "Confirma que eres un humano para ver el sitio.",
        "Inicia sesión para continuar. ¿Olvidaste tu contraseña?",
        "Lo sentimos, la página que buscas no existe.",
        ("Utilizamos cookies para mejorar nuestro sitio.", "Aceptar todas"),
        "Nuestra política de privacidad está disponible aquí.",
        "Términos y condiciones",
    ),
    "it": Examples(
        "Informativa sulla privacy",
        "Vendiamo i tuoi dati.",
        "Conserviamo il tuo indirizzo e-mail per un anno. Non cediamo i tuoi dati a terzi. "
        "Puoi cancellare il tuo account in qualsiasi momento.",
        "Ai sensi dell’art. 6 del D.Lgs. 196, Fiordaliso S.p.A. Milano tratta i dati.",
        "Non potremo mai:",
        "Vendere i tuoi dati",
        ("Vendiamo i tuoi dati?", "No.", "Non vendiamo i tuoi dati."),
        "Dati che raccogliamo",
        "Dati dei minori",
        "Sommario",
        "«Account» indica l’accesso al servizio.",
        ("Categoria", "Raccolti", "Sì", "No"),
        "Conferma di non essere un robot.",
        "Accedi per continuare. Password dimenticata?",
        "La pagina che cerchi non esiste.",
        ("Utilizziamo i cookie per migliorare il nostro sito.", "Accetta tutti"),
        "La nostra informativa sulla privacy è disponibile qui.",
        "Termini e condizioni",
    ),
    "nl": Examples(
        "Privacyverklaring",
        "Wij verkopen uw gegevens.",
        "Wij bewaren uw e-mailadres een jaar. Wij verstrekken geen gegevens aan derden. "
        "U kunt uw account te allen tijde verwijderen.",
        "Volgens art. 6 deelt Korenbloem B.V. Utrecht uw gegevens met o.a. Google.",
        "Wij zullen nooit:",
        "Uw gegevens verkopen",
        ("Verkopen wij uw gegevens?", "Nee.", "Wij verkopen uw gegevens niet."),
        "Gegevens die wij verzamelen",
        "Gegevens van kinderen",
        "Inhoudsopgave",
        "“Account” betekent de toegang tot de dienst.",
        ("Categorie", "Verzameld", "Ja", "Nee"),
        "Bevestig dat u een mens bent.",
        "Log in om verder te gaan. Wachtwoord vergeten?",
        "Deze pagina is helaas niet gevonden.",
        ("Wij gebruiken cookies om onze website te verbeteren.", "Alles accepteren"),
        "Onze privacyverklaring vindt u hier.",
        "Algemene voorwaarden",
    ),
    "pl": Examples(
        "Polityka prywatności",
        "Sprzedajemy Twoje dane.",
        "Przechowujemy Twój adres e-mail przez rok. Nie udostępniamy danych osobom trzecim. "
        "Możesz usunąć swoje konto w dowolnym momencie.",
        "Zgodnie z art. 6 ust. 1 Chaber sp. z o.o. przy ul. Polnej zbiera m.in. Twoje dane.",
        "Nigdy nie będziemy:",
        "Sprzedawać Twoich danych",
        ("Czy sprzedajemy Twoje dane?", "Nie.", "Nie sprzedajemy Twoje dane."),
        "Dane, które zbieramy",
        "Dane dzieci",
        "Spis treści",
        "„Konto” oznacza dostęp do serwisu.",
        ("Kategoria", "Zbierane", "Tak", "Nie"),
        "Potwierdź, że jesteś człowiekiem.",
        "Zaloguj się, aby kontynuować. Nie pamiętasz hasła?",
        "Nie znaleziono strony, której szukasz.",
        ("Używamy plików cookie, aby ulepszać naszą stronę.", "Zaakceptuj wszystkie"),
        "Nasza polityka prywatności jest dostępna tutaj.",
        "Regulamin",
    ),
    "pt": Examples(
        "Política de privacidade",
        "Vendemos os seus dados.",
        "Guardamos o seu endereço de e-mail por um ano. Não cedemos os seus dados a terceiros. "
        "Você pode excluir a sua conta a qualquer momento.",
        "Nos termos do art. 7, a Sra. Lima, da Av. Paulista, trata os seus dados.",
        "Nunca iremos:",
        "Vender os seus dados",
        ("Vendemos os seus dados?", "Não.", "Não vendemos os seus dados."),
        "Dados que coletamos",
        "Dados de crianças",
        "Sumário",
        "“Conta” significa o acesso ao serviço.",
        ("Categoria", "Coletados", "Sim", "Não"),
        "Confirme que você não é um robô.",
        "Faça login para continuar. Esqueceu a sua senha?",
        "A página que você procura não existe.",
        ("Utilizamos cookies para melhorar o nosso site.", "Aceitar todos"),
        "A nossa política de privacidade está disponível aqui.",
        "Termos de uso",
    ),
}
