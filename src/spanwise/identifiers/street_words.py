"""The words of postal addresses in the Latin script, in lower case and without their dots."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# After a street's name. The plain ones are trusted in lower case too.
PLAIN_TYPES = _words("street st road rd avenue ave boulevard blvd lane ln crescent terrace grove")
TYPES = PLAIN_TYPES | _words(
    """drive dr way close court ct place pl square sq highway hwy parkway pkwy circle cir trail gardens
    mews parade row walk hill rise green view park plaza alley loop pike turnpike quay wharf villas
    cottages broadway esplanade expressway freeway crossing heights ridge cove gate vale wynd cres
    marg nagar str"""
)
# Before a street's name: "8 rue des Lilas", "Via Garibaldi 54".
LEADING_TYPES = _words(
    """rue avenue av avda avenida boulevard bd chemin allée impasse quai chaussée place route via viale
    corso piazza piazzetta vicolo largo strada calle carrer carrera camino paseo plaza rua rúa praça
    trg travessa estrada alameda rodovia ul ulica al aleja jalan jl lorong soi heol"""
)
# Between a street's name and the number: "Váci utca 18".
TRAILING_TYPES = _words(
    """strasse straße str weg platz gasse allee gate gata vei vej väg terrasse utca u út útja tér rkp krt
    tee põik tie katu cesta ulice caddesi cad sokak sok bulvarı"""
)
# The same, written as one word with the name: "Industriestraße 27".
_ENDINGS = _words(
    """strasse straße str weg platz gasse allee damm straat laan gracht plein kade dreef gatan gata gade
    vägen vej veien vegen stræde stræti vegur braut katu ntie kuja -ro -gil"""
)
ENDINGS = tuple(_ENDINGS)
# Before the number of a part of a building or of a site. Those that are SURE make an address alone.
BOXES = _words("box postbox postfach postboks apartado psc")
SURE_UNITS = _words("apt apartment suite ste flat")
UNITS = SURE_UNITS | BOXES
UNITS |= _words(
    """unit room rm floor fl level block blk building bldg plot lot house shop office villa no piso stand
    erf ap apto"""
)
OPENERS = _words("po p.o gpo uss usns usnv uscgc")  # of a box, or of a ship's address
# Inside a name, in lower case: "Mora de Rubielos", "Newcastle upon Tyne".
PARTICLES = _words(
    """de del della dei di da do dos das du des la le les los las el van von der den am upon sur nad na y
    e"""
)
# No street or town is named by these, and they often start the sentence after an address.
FUNCTION_WORDS = _words(
    """a an the and or but of to in on at by for from with as is are was were be been it its this that
    these those i we you he she they my our your his her their me us them not if so then than when
    while what who please thanks thank regards dear hi hello can could will would should have has had
    do does did tel phone mobile fax email e-mail call contact attn mr mrs ms miss up down off over
    into across along per each every more other same minute minutes min mins hour hours day days week
    weeks year years mile miles km metres meters am pm people percent million billion"""
)
CALENDAR = _words(
    """january february march april may june july august september october november december jan feb mar
    apr jun jul aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday"""
)
US_STATES = _words(
    """AL AK AZ AR CA CO CT DE DC FL GA HI ID IL IN IA KS KY LA ME MD MA MI MN MS MO MT NE NV NH NJ NM NY
    NC ND OH OK OR PA PR RI SC SD TN TX UT VT VA WA WV WI WY AA AE AP"""
)
