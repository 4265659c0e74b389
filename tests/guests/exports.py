"""Guest lists in the shapes that programs export and people type, each with its guests.

A guest is written as "name|address|group", where a bare word stands for that word at example.org.
"""

# ruff: noqa: E501

TWO = "Ann Lee|ann, Bo Kim|bo"

EXPORTS = {
    "eventbrite.csv": (
        """Order #,Order Date,Buyer First Name,Buyer Last Name,Buyer Email,First Name,Last Name,Email,Event Name,Ticket Type,Attendee #,Attendee Status,Total Paid
1,2027-01-02,Cy,Ng,cy@example.org,Ann,Lee,ann@example.org,Fair,Standard,71,Attending,5.00
1,2027-01-02,Cy,Ng,cy@example.org,Bo,Kim,bo@example.org,Fair,Standard,72,Checked In,5.00
2,2027-01-03,Di,Roy,di@example.org,Di,Roy,di@example.org,Fair,Child,73,Not Attending (Refunded/Canceled),0.00
TOTALS,,,,,,,,,,,,10.00""",
        TWO,
    ),
    "outlook.csv": (
        """Title,First Name,Middle Name,Last Name,Suffix,Company,Department,Assistant's Name,Children,E-mail Address,E-mail Type,E-mail Display Name,E-mail 2 Address,Manager's Name,Private,Spouse
Dr,Ann,Marie,Lee,,Acme,Sales,Cy Ng,,ann@example.org,SMTP,Ann Lee (ann@example.org),,Di Roy,False,
,Bo,,Kim,Jr.,Acme,,,,,,,bo@example.org,,False,""",
        "Ann Marie Lee|ann|Sales, Bo Kim Jr.|bo",
    ),
    "google-contacts.csv": (
        """Name,Given Name,Additional Name,Family Name,Yomi Name,Name Prefix,Nickname,Group Membership,E-mail 1 - Type,E-mail 1 - Value,Phone 1 - Value,Organization 1 - Name
Ann Lee,Ann,,Lee,,,Annie,* myContacts,* Home,ann@example.org,555 0100,Acme
Bo Kim,Bo,,Kim,,,,* myContacts ::: Friends,Work,bo@example.org ::: b@example.com,,""",
        TWO,
    ),
    "google-forms.csv": (
        """Timestamp,Username,What is your name?,Can you attend?,Any allergies?,Are you coming by car?
1/2/2027 9:00:00,ann@example.org,Ann Lee,"Yes, I'll be there",No,No
1/2/2027 9:10:00,cy@example.org,Cy Ng,"Sorry, can't make it",,
1/2/2027 9:20:00,bo@example.org,Bo Kim,"Yes, I'll be there",Nuts,Yes""",
        TWO,
    ),
    "google-formulare.csv": (
        """Zeitstempel,Wie heißt du?,Wohin dürfen wir schreiben?,Kommst du?
02.01.2027 09:00:00,Ann Lee,ann@example.org,Ja
02.01.2027 09:10:00,Cy Ng,cy@example.org,Nein
02.01.2027 09:20:00,Bo Kim,bo@example.org,Ja""",
        TWO,
    ),
    "microsoft-forms.csv": (
        """ID,Start time,Completion time,Email,Name,Your name,Your email
1,1/2/27 9:00,1/2/27 9:01,anonymous,,Ann Lee,ann@example.org
2,1/2/27 9:05,1/2/27 9:06,anonymous,,Bo Kim,bo@example.org""",
        TWO,
    ),
    "zoom-one-guest.csv": (
        """Meeting ID,Topic,Start Time,User Email,Participants
555 0100,Quiz,03/05/2027 07:00:00 PM,host@example.org,1

Name (Original Name),User Email,Join Time,Duration (Minutes),Guest
Ann Lee,ann@example.org,03/05/2027 07:00:00 PM,4,Yes
Ann Lee,ann@example.org,03/05/2027 07:09:00 PM,40,Yes""",
        "Ann Lee|ann",
    ),
    "zoom-webinar.csv": (
        """Attendee Report,
Report Generated:,"Mar 5, 2027 7:00 PM"
Topic,Webinar ID,Actual Start Time,# Registered
Quiz,555 0100,"Mar 5, 2027 6:00 PM",3
Host Details,
Attended,User Name (Original Name),Email,Join Time
Yes,Di Roy,di@example.org,"Mar 5, 2027 6:00 PM"
Attendee Details,
Attended,User Name (Original Name),First Name,Last Name,Email,Approval Status,Join Time
Yes,Ann Lee,Ann,Lee,ann@example.org,approved,"Mar 5, 2027 6:01 PM"
No,Bo,Bo,Kim,bo@example.org,approved,--
No,Cy,Cy,Ng,cy@example.org,cancelled by self,--""",
        TWO,
    ),
    "teams.csv": (
        """1. Zusammenfassung
Besprechungstitel\tSpiele
Anwesende Teilnehmer\t2
Startzeit\t05.03.27, 16:00:00
Endzeit\t05.03.27, 16:50:00
Besprechungsdauer\t50 Min.

2. Teilnehmer
Name\tErster Beitritt\tE-Mail\tTeilnehmer-ID (UPN)\tRolle
Ann Lee\t05.03.27, 16:00:00\tann@example.org\ta1@example.com\tOrganisator
Bo Kim\t05.03.27, 16:03:00\t\t\tReferent

3. Aktivitäten in der Besprechung
Name\tBeitrittszeit\tE-Mail\tRolle
Ann Lee\t05.03.27, 16:00:00\tann@example.org\tOrganisator
Bo Kim\t05.03.27, 16:03:00\t\tReferent
Bo Kim\t05.03.27, 16:13:00\t\tReferent""",
        "Ann Lee|ann, Bo Kim",
    ),
    "canvas.csv": (
        """Student,ID,SIS User ID,SIS Login ID,Section,Essay (301),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,20,(read only)
"Lee, Ann",811,1,ann@example.org,Period 2,17,85
"García López, Ana María",812,2,ana@example.org,Period 2,15,75
"Student, Test",899,,3f9a,Period 2,,""",
        "Lee; Ann|ann|Period 2, García López; Ana María|ana|Period 2",
    ),
    "moodle.csv": (
        """"First name",Surname,"ID number",Institution,Department,"Email address",Groups,"Course total (Real)"
Ann,Lee,1,,Arts,ann@example.org,Red,80
Bo,Kim,2,,Arts,bo@example.org,Blue,-""",
        "Ann Lee|ann|Red, Bo Kim|bo|Blue",
    ),
    "classroom.csv": (
        """Last Name,First Name,Email Address,Essay,Quiz
Date,,,2-Mar-2027,9-Mar-2027
Points,,,100,10
Lee,Ann,ann@example.org,80,9
Kim,Bo,bo@example.org,70,8
Class average,,,75,8.5""",
        TWO,
    ),
    "slack.csv": (
        """username,email,status,billing-active,has-2fa,userid,fullname,displayname
ann,ann@example.org,Admin,1,0,U01,Ann Lee,annie
cy,cy@example.org,Deactivated,0,0,U02,Cy Ng,cy
poll,poll@example.org,Bot,0,0,U03,Poll Bot,
bo,bo@example.org,Member,0,0,U04,Bo Kim,""",
        TWO,
    ),
    "workspace.csv": (
        """First Name [Required],Last Name [Required],Email Address [Required],Status [READ ONLY],Manager Email
Ann,Lee,ann@example.org,Active,di@example.org
Cy,Ng,cy@example.org,Suspended,di@example.org
Bo,Kim,,Active,di@example.org""",
        "Ann Lee|ann, Bo Kim",
    ),
    "entra.csv": (
        """userPrincipalName,displayName,surname,mail,givenName,accountEnabled
a1@example.com,Ann Lee,Lee,ann@example.org,Ann,True
c1@example.com,Cy Ng,Ng,cy@example.org,Cy,False
b1@example.com,Bo Kim,,bo@example.org,,True""",
        TWO,
    ),
    "mailchimp.csv": (
        """Email Address,First Name,Last Name,Address,MEMBER_RATING,OPTIN_TIME,TAGS
ann@example.org,Ann,Lee,1 Elm Road,2,2027-01-02 09:00:00,"x"
bo@example.org,,,,2,2027-01-02 09:00:00,""",
        "Ann Lee|ann, bo|bo",
    ),
    "meetup.tsv": (
        """Name\tUser ID\tTitle\tEvent Host\tRSVP\tGuests\tRSVPed on\tURL of Member Profile
Ann Lee\tuser 1\tOrganizer\tYes\tYes\t\tMarch 2, 2027 9:00 AM\thttps://example.org/1
Cy Ng\tuser 2\t\tNo\tNo\t\tMarch 2, 2027 9:10 AM\thttps://example.org/2
Bo Kim\tuser 3\t\tNo\tYes\t1\tMarch 2, 2027 9:20 AM\thttps://example.org/3""",
        "Ann Lee, Bo Kim, Guest of Bo Kim",
    ),
    "pretix.csv": (
        """Order code,Status,Email,Attendee name,Attendee name: Given name,Attendee email
AB1CD,paid,ann@example.org,Ann Lee,Ann,
AB1CD,paid,ann@example.org,Bo Kim,Bo,bo@example.org""",
        TWO,
    ),
    "shop.csv": (
        """Name,Email,Lineitem name,Billing Name
#1001,ann@example.org,Adult ticket,Ann Lee
#1002,bo@example.org,Child ticket,Bo Kim""",
        TWO,
    ),
    "mariage.csv": (
        "Prénom;Nom;Prénom du conjoint;Nom du conjoint\nAnn;Lee;Bo;Kim\nCy;Ng;;",
        "Ann Lee, Bo Kim, Cy Ng",
    ),
    "luma.csv": (
        """api_id,name,first_name,last_name,email,approval_status,ticket_name
gst-1,Ann Lee,Ann,Lee,ann@example.org,approved,Standard
gst-2,,Bo,Kim,bo@example.org,approved,Standard
gst-3,Cy Ng,,,cy@example.org,declined,Standard""",
        TWO,
    ),
    "zola.csv": (
        """Title,First Name,Last Name,Suffix,Partner Title,Partner First Name,Partner Last Name,Partner Suffix,Child 1 First Name,Child 1 Last Name,Child 2 First Name,Child 2 Last Name,Email Address
Ms.,Ann,Lee,,Mr.,Bo,Kim,Jr.,Cy,Lee,Di,Lee,ann@example.org
Mr.,Ed,Fox,,,Guest,,,,,,,""",
        "Ann Lee|ann, Bo Kim Jr.|ann, Cy Lee|ann, Di Lee|ann, Ed Fox, Guest of Ed Fox",
    ),
    "knot.csv": (
        """First Name,Last Name,Party,Email,Ceremony - RSVP,Reception - RSVP,Thank You Sent
Ann,Lee,The Lees,ann@example.org,Regret,Attending,No
Cy,Ng,Cy Ng,cy@example.org,Regret,Regret,No
Bo,Kim,Bo Kim,bo@example.org,No Response,No Response,No""",
        TWO,
    ),
    "plus-ones.csv": (
        """Guest,Plus One?,Plus One Name,Plus One Email,Email,Table #
Ann Lee,Yes,Bo Kim,bo@example.org,ann@example.org,1
Cy Ng,Yes,,,,2
Di Roy,No,,,,2""",
        "Ann Lee|ann|1, Bo Kim|bo|1, Cy Ng||2, Guest of Cy Ng||2, Di Roy||2",
    ),
    "quiz-teams.csv": (
        "Team name,Player 1,Player 2,Player 3\nOwls,Ann Lee,Bo Kim,\nBats,Cy Ng,Di Roy,Ed Fox",
        "Ann Lee||Owls, Bo Kim||Owls, Cy Ng||Bats, Di Roy||Bats, Ed Fox||Bats",
    ),
    "doodle.csv": (
        """Poll "Games night",,
https://example.org/poll/1,,
,,
,March 2027,
,Fri 5,Sat 6
Ann Lee,OK,
Bo Kim,OK,OK
Cy Ng,,OK
Count,2,2""",
        "Ann Lee, Bo Kim, Cy Ng",
    ),
    "schule.csv": (
        """Klassenliste 5b;;;;;
Stand: 02.01.2027;;;;;
Nr.;Name;Vorname;Geburtsdatum;Klasse;E-Mail Eltern
1;Lee;Ann;01.02.2016;5b;ann@example.org
2;Kim;Bo;03.04.2016;5b;bo@example.org
;;;;;
Anzahl Schüler: 2;;;;;""",
        "Ann Lee|ann|5b, Bo Kim|bo|5b",
    ),
    "untis.csv": (
        "name\tlongName\tforeName\tgender\tklasse.name\nLeeAnn\tLee\tAnn\t1\t5b\nKimBo\tKim\tBo\t2\t5c",
        "Ann Lee||5b, Bo Kim||5c",
    ),
    "pronote.csv": (
        "Élève;Né(e) le;Sexe;Classe;Nom du responsable\nLEE Ann;01/02/2016;F;6A;Cy Lee\nKIM Bo;03/04/2016;M;6A;Di Kim",
        "LEE Ann||6A, KIM Bo||6A",
    ),
    "helloasso.csv": (
        """Référence commande;Statut de la commande;Nom participant;Prénom participant;Nom payeur;Prénom payeur;Email payeur
1;Validé;Lee;Ann;Lee;Cy;ann@example.org
2;Remboursé;Ng;Cy;Ng;Cy;cy@example.org
3;Validé;Kim;Bo;Kim;Di;bo@example.org""",
        TWO,
    ),
    "colegio.csv": (
        """Nº;Primer apellido;Segundo apellido;Nombre;Unidad;Correo electrónico;Estado
1;Ortega;Gasset;Ana;1º A;ana@example.org;Matriculada
2;Ruiz;Sanz;Luis;1º A;luis@example.org;Baja
3;Ramón y Cajal;;Eva;1º B;eva@example.org;Matriculada""",
        "Ana Ortega Gasset|ana|1º A, Eva Ramón y Cajal|eva|1º B",
    ),
    "seneca.csv": (
        'Alumno/a,Unidad\n"Ortega Gasset, Ana",1º A\n"Ruiz Sanz, Luis",1º B',
        "Ortega Gasset; Ana||1º A, Ruiz Sanz; Luis||1º B",
    ),
    "unknown-language.csv": (
        "Osallistuja,Sähköposti\nAnn Lee,ann@example.org\nBo Kim,bo@example.org",
        TWO,
    ),
    "same-name-throughout.csv": (
        "Name,Who,Email\nSpring fair,Ann Lee,ann@example.org\nSpring fair,Bo Kim,bo@example.org",
        TWO,
    ),
    "numbers-as-names.csv": ("Participant,Who\n101,Ann Lee\n102,Bo Kim", "Ann Lee, Bo Kim"),
    "summary-with-no-gap.csv": (
        "Event name,Spring fair\nGuests,2\nName,Email\nAnn Lee,ann@example.org\nBo Kim,bo@example.org\nTotal,2",
        TWO,
    ),
    "address-astray.csv": (
        "Name,Table,Email,Notes\nAnn Lee,ann@example.org,,vegan\nBo Kim,,,bo@example.org\nCy Ng,4,,late",
        "Ann Lee|ann, Bo Kim|bo, Cy Ng||4",
    ),
    "seating-chart.csv": (
        "Table 1,Table 2\nAnn Lee,Cy Ng\nBo Kim,",
        "Ann Lee||Table 1, Cy Ng||Table 2, Bo Kim||Table 1",
    ),
    "two-classes.csv": (
        "Class 5b,\nName,Email\nAnn Lee,ann@example.org\n,\nClass 5c,\nName,Email\nBo Kim,bo@example.org",
        "Ann Lee|ann|Class 5b, Bo Kim|bo|Class 5c",
    ),
    "android-2.1.vcf": (
        """BEGIN:VCARD
VERSION:2.1
N;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:=4D=75=C3=B1=6F=7A;=49=6E=C3=A9=
=73;;;
EMAIL;HOME:old@example.org
EMAIL;PREF;WORK:ines@example.org
PHOTO;ENCODING=BASE64;JPEG:/9j/4AAQ
 SkZJR

END:VCARD""",
        "Inés Muñoz|ines",
    ),
    "apple-3.vcf": (
        """BEGIN:VCARD
VERSION:3.0
N:Lee;Ann;;;
FN:Ann
  Lee
item1.EMAIL;type=INTERNET;type=pref:ann@example.org
item1.X-ABLabel:_$!<Other>!$_
END:VCARD
BEGIN:VCARD
VERSION:3.0
N:;;;;
FN:
ORG:Acme;
END:VCARD""",
        "Ann Lee|ann, Acme",
    ),
    "nextcloud-4.vcf": (
        """BEGIN:VCARD
VERSION:4.0
FN:Bo Kim\\, Jr.
EMAIL;PREF=2:old@example.org
EMAIL;PREF=1;TYPE="work,internet":bo@example.org
END:VCARD""",
        "Bo Kim; Jr.|bo",
    ),
}

TYPED = {
    "Eve Late, Table 1": "Eve Late||Table 1",
    "Eve Late, Rose": "Eve Late||Rose",
    "Eve Late, 4": "Eve Late||4",
    "Eve Late, Rose, eve@example.org": "Eve Late|eve|Rose",
    "Eve Late - Table 1": "Eve Late||Table 1",
    "Ann Lee, Bo Kim": "Ann Lee, Bo Kim",
    "Ann Lee, Bo Kim, Cy\nDi Roy, Ed Fox, and Flo": "Ann Lee, Bo Kim, Cy, Di Roy, Ed Fox, Flo",
    "Ann Lee, Rose\nBo Kim, Ivy\nCy Ng": "Ann Lee||Rose, Bo Kim||Ivy, Cy Ng",
    "Ann, Rose\nBo, Rose\nCy, Ivy": "Ann||Rose, Bo||Rose, Cy||Ivy",
    "Ann Lee, Rose, ann@example.org\nBo Kim, bo@example.org\nCy Ng, Ivy": "Ann Lee|ann|Rose, Bo Kim|bo, Cy Ng||Ivy",
    "Name, Email, Table\nAnn Lee, Rose\nBo Kim, Ivy, bo@example.org": "Ann Lee||Rose, Bo Kim|bo|Ivy",
    "Ann Lee\nBo Kim, bo@example.org": "Ann Lee, Bo Kim|bo",
    "Lee, Ann\nKim, Bo": "Lee; Ann, Kim; Bo",
    "Ann Lee\nKim, Bo\nCy Ng, Jr.": "Ann Lee, Kim; Bo, Cy Ng; Jr.",
    "Name, Email\nLee, Ann, ann@example.org": "Lee; Ann|ann",
    "Names\nAnn Lee; Bo Kim\nCy Ng; Di Roy": "Ann Lee, Bo Kim, Cy Ng, Di Roy",
    "Ann & Bo Lee\nCy Ng and Di Roy\nEd Fox +1\nFlo Oak and guest": "Ann Lee, Bo Lee, Cy Ng, Di Roy, Ed Fox, Guest of Ed Fox, Flo Oak, Guest of Flo Oak",
    "José Ortega y Gasset\nAna y Luis Sanz": "José Ortega y Gasset, Ana Sanz, Luis Sanz",
    "Guest list\n\n1. Ann Lee\n2. Bo Kim": "Ann Lee, Bo Kim",
    "- Ann Lee (ann@example.org)\n- Bo Kim <bo@example.org>": TWO,
    "Table 1\nAnn Lee\n\nBride's side:\nBo Kim": "Ann Lee||Table 1, Bo Kim||Bride's side",
    "Table 1: Ann Lee, Bo Kim\nTable 2: Cy Ng": "Ann Lee||Table 1, Bo Kim||Table 1, Cy Ng||Table 2",
    "Ann Lee, yes\nCy Ng, declined\nBo Kim, yes": "Ann Lee, Bo Kim",
    "Ann Lee, Guest\nBo Kim, Staff": "Ann Lee||Guest, Bo Kim||Staff",
    "Student\tAnn Lee\nStaff\tBo Kim": "Ann Lee||Student, Bo Kim||Staff",
    "Name,Role,Reach by\nAnn Lee,Student,Email\nBo Kim,Required Attendee,Post": "Ann Lee, Bo Kim",
    "Christopher Guest\nMaría Mesa\nCalista Fair": "Christopher Guest, María Mesa, Calista Fair",
    "Spring Fair\n\nAnn Lee\nBo Kim": "Ann Lee, Bo Kim",
    "Attending\nAnn Lee\nBo Kim\n\nNot coming:\nCy Ng": "Ann Lee, Bo Kim",
    "1 Ann Lee\n2 Bo Kim": "Ann Lee, Bo Kim",
    "Ann Lee (+1)\nBo and Mary Jo van Eck": "Ann Lee, Guest of Ann Lee, Bo van Eck, Mary Jo van Eck",
    "Ann Lee, ann@example.org, Bo Kim, bo@example.org": TWO,
    "Name,RSVP,Partner,Partner RSVP\nAnn Lee,Yes,Cy Ng,No\nDi Roy,No,Bo Kim,Yes": "Ann Lee, Bo Kim",
    "Name,Cancelled at\nAnn Lee,\nCy Ng,2027-01-02": "Ann Lee",
    "Ticket holder,Email\nAnn,ann@example.org": "Ann|ann",
    'Name,Table\n"Ann\nLee",1\n"Bo Kim\nCy Ng",2': "Ann Lee||1, Bo Kim||2, Cy Ng||2",
    "Guest 1\nGuest 2": "Guest 1, Guest 2",
    "Ann Lee <Sales>\nBo Kim (HR)": "Ann Lee <Sales>, Bo Kim (HR)",
    "Ann Lee, none\nBo Kim, bo@example.org\nCy Ng, cy@example.org": "Ann Lee, Bo Kim|bo, Cy Ng|cy",
    "Ann Lee, Rose\nBo Kim, bo@example.org\nCy Ng, cy@example.org": "Ann Lee||Rose, Bo Kim|bo, Cy Ng|cy",
    "Ann Lee, ann@example.org\n\nBo Kim\nCy Ng": "Ann Lee|ann, Bo Kim, Cy Ng",
    "Name,Email\nAnn Lee,ann lee@example.org": "Ann Lee",
    "Email\nann@example.org\nbo@example.org": "ann|ann, bo|bo",
    "| Name | Table |\n|---|---|\n| Ann Lee | 4 |": "Ann Lee||4",
    "李明\t5b\nअनु शर्मा\t5c": "李明||5b, अनु शर्मा||5c",
    "Ann Total\nBo Guest\nDi Table\nEd No\nFlo Going": "Ann Total, Bo Guest, Di Table, Ed No, Flo Going",
    "Di Table\nAnn Lee": "Di Table, Ann Lee",
    "Top Table\nAnn Lee\nKids Table\nBo Kim": "Ann Lee||Top Table, Bo Kim||Kids Table",
    "Last name,First name\nTotal,Ann\nGuest,Bo\nTable,Di\nNo,Ed": "Ann Total, Bo Guest, Di Table, Ed No",
    "Lee\tAnn\nGuest\tBo\nKim\tCy": "Lee Ann, Guest Bo, Kim Cy",
    "Name,Mark\nMax Score,20\n\"Points, Ann\",3\nBo Total,4\nClass Average,3.5": "Points; Ann, Bo Total",
    "Name,Table\nAnn Lee,1\nBo Kim,1\nPage Turner,2": "Ann Lee||1, Bo Kim||1, Page Turner||2",
    "Smith & Sons\nLee and Kim Ltd\nAnn Lee and family": "Smith & Sons, Lee and Kim Ltd, Ann Lee and family",
    "Names,Table\n\"Ann, Bo and Cy Lee\",1\nDi Roy,2": "Ann Lee||1, Bo Lee||1, Cy Lee||1, Di Roy||2",
    "Names,Table\n\"Lee, Ann & Bo\",1\n\"Roy, Di\",2": "Lee; Ann||1, Lee; Bo||1, Roy; Di||2",
    "Name,Partner name,Partner first name,Partner last name\nAnn Lee,Bo Kim,Bo,Kim": "Ann Lee, Bo Kim",
    "Name,Email\nAnn Lee,ann@example.org\nBo Kim,bo@example.org\n\nAdults,2\nChildren,0": "Ann Lee|ann, Bo Kim|bo",
    "Name,Table\nAnn Lee,Rose\nBo Kim,Ivy\n\nMeal,Ordered\nFish,2\nBeef,1": "Ann Lee||Rose, Bo Kim||Ivy",
    "Name,Table\nAnn Lee,1\nBo Kim,2\n\nCy Ng,later\nDi Roy,3\nEd Fox,3": "Ann Lee||1, Bo Kim||2, Cy Ng||later, Di Roy||3, Ed Fox||3",
    "Schüler;ID;E-Mail;Test\nGewicht;;;20\nAnn Lee;1;ann@example.org;9\nBo;2;;8\nCy Ng;;;7\nNotenschnitt;;;8,5": "Ann Lee|ann, Bo, Cy Ng",
    "Free\nGuest\nTotal\nGoing\nLee": "Free, Guest, Total, Going, Lee",
    "Ann\nBo\nTotal": "Ann, Bo",
    "Name,Email\nAnn Lee,ann@example.org\n\nEvening only\nName,Email\nBo Kim,bo@example.org\n2 records,": "Ann Lee|ann, Bo Kim|bo|Evening only",
    "Name,Table\nAnn Lee (Sales & Marketing),1\nBo Kim (she / her),2": "Ann Lee (Sales & Marketing)||1, Bo Kim (she / her)||2",
    "Name,Table\nAnn & Bo Lee (vegan),1\nCy Ng | Di Roy,2": "Ann Lee||1, Bo Lee (vegan)||1, Cy Ng||2, Di Roy||2",
    "Name,,Email\nAnn,Lee,ann@example.org\nBo,Kim,bo@example.org": "Ann Lee|ann, Bo Kim|bo",
    "First name,Last name,Preferred first name\nAnn,Lee,Annie\nBo,Kim,": "Ann Lee, Bo Kim",
    "Name,Significant other\nAnn Lee,Bo Kim": "Ann Lee, Bo Kim",
    "Name,Status\nAnn,valid\nBo,void\nCy,Refund issued\nDi,Zurückerstattet\nEd,Refus": "Ann",
    "Name,Email\nAnn Lee,ann@example.org\n\nConfidential information\nCopyright 2027 Acme": "Ann Lee|ann",
    "Name,Email\nAnn Lee,ann@example.org\n\n© 2027 Acme, Inc.": "Ann Lee|ann",
    "Ann, ann@example.org, Owls\nRaj, Foxes": "Ann|ann|Owls, Raj||Foxes",
    "Name,City,State\nAnn Lee,Oslo,NO\nBo Kim,Austin,TX": "Ann Lee, Bo Kim",
    "Column1,Column2\nAnn Lee,ann@example.org\nBo Kim,bo@example.org": TWO,
    "Event:,Gala\nDate:,3 May\nVenue:,Town Hall\n\nAnn Lee,ann@example.org\nBo Kim,bo@example.org": TWO,
    "Name,Join Time,Leave Time\nAnn Lee,10:00,10:20\nBo Kim,10:00,11:00\nAnn Lee,10:25,11:00": "Ann Lee, Bo Kim",
    "ID,Your name,Your email\n,Open-Ended Response,Open-Ended Response\n1,Ann Lee,ann@example.org": "Ann Lee|ann",
}  # fmt: skip


def guests_in(written):
    """A semicolon stands for a comma within a name."""
    parts = (f"{guest}||".replace(";", ",").split("|")[:3] for guest in written.split(", "))
    return [(name, box and f"{box}@example.org", group) for name, box, group in parts]
