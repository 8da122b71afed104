"""Countries and states, by their ISO 3166 codes. Countries' names come from Unicode's CLDR."""

from functools import cache

# These three countries' states and provinces have contract law of their own. Babel leaves out
# CLDR's subdivisions.
_STATES = {
    "US": "AL Alabama, AK Alaska, AZ Arizona, AR Arkansas, CA California, CO Colorado, "
    "CT Connecticut, DE Delaware, DC District of Columbia, FL Florida, GA Georgia, HI Hawaii, "
    "ID Idaho, IL Illinois, IN Indiana, IA Iowa, KS Kansas, KY Kentucky, LA Louisiana, ME Maine, "
    "MD Maryland, MA Massachusetts, MI Michigan, MN Minnesota, MS Mississippi, MO Missouri, "
    "MT Montana, NE Nebraska, NV Nevada, NH New Hampshire, NJ New Jersey, NM New Mexico, "
    "NY New York, NC North Carolina, ND North Dakota, OH Ohio, OK Oklahoma, OR Oregon, "
    "PA Pennsylvania, RI Rhode Island, SC South Carolina, SD South Dakota, TN Tennessee, TX Texas, "
    "UT Utah, VT Vermont, VA Virginia, WA Washington, WV West Virginia, WI Wisconsin, WY Wyoming",
    "CA": "AB Alberta, BC British Columbia, MB Manitoba, NB New Brunswick, "
    "NL Newfoundland and Labrador, NS Nova Scotia, NT Northwest Territories, NU Nunavut, "
    "ON Ontario, PE Prince Edward Island, QC Quebec, SK Saskatchewan, YT Yukon",
    "AU": "ACT Australian Capital Territory, NSW New South Wales, NT Northern Territory, "
    "QLD Queensland, SA South Australia, TAS Tasmania, VIC Victoria, WA Western Australia",
}
STATES = {
    f"{country}-{code}": name
    for country, states in _STATES.items()
    for code, name in (state.split(" ", 1) for state in states.split(", "))
}
# CLDR also names unions, test regions and the unknown region.
_NO_COUNTRIES = frozenset("EU EZ UN QO XA XB ZZ".split())


@cache
def countries(language: str = "en") -> dict[str, str]:
    """Return each country's name by its code."""
    from babel import Locale

    return {
        code: name.removesuffix(" SAR China").partition(" (")[0]
        for code, name in Locale(language).territories.items()
        if code.isalpha() and code not in _NO_COUNTRIES
    }


def place_name(code: str) -> str:
    """Return "California, United States" for US-CA, and an unknown code as it is."""
    if code in STATES:
        return f"{STATES[code]}, {countries()[code[:2]]}"
    return countries().get(code, code)
