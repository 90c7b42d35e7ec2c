import pytest

from learning_hooks.secrets.privacy import find_private_details, may_hold_a_card

from .made_up import UUID, random_text


def with_check_digit(digits):
    total = sum(map(int, "".join(str(int(d) * 2) for d in digits[::-2]) + digits[-2::-2]))
    return digits + str(-total % 10)


CARD = with_check_digit("4" + random_text(14, "123456789"))
ACCOUNT = random_text(12, "123456789")


@pytest.mark.parametrize(
    ("template", "value", "rule"),
    [
        ("[a](§:12)", "/Users/ana/git/app/(site)/a.ts", "home-path"),
        ("See §#top.", "/home/ana/a.md", "home-path"),
        ("file://§", "/home/ana/a.md", "home-path"),
        ("In §.", "C:\\Users\\ana\\app", "home-path"),
        ("`§`", "C:/Users/ana/My Files/a.txt", "home-path"),
        ("Ask <§>.", "ana.b@tidepool.dev", "email-address"),
        ("On §.", "db-1.tidepool.internal", "private-host"),
        ("http://§/a", "nas.local", "private-host"),
        ("ssh §", "10.4.7.19", "private-host"),
        ("arn:aws:iam::§:role/a", ACCOUNT, "cloud-account-id"),
        ("Paid with card §.", CARD, "payment-card"),
        ("Try §.", " ".join(CARD[at : at + 4] for at in range(0, 16, 4)), "payment-card"),
        ("```\n§\n```", "HOME=/root\nSHELL=/bin/sh\nTERM=xterm\nA_B=1\nLANG=C", "environment-dump"),
    ],
)
def test_private_detail(template, value, rule):
    start = template.index("§")
    assert find_private_details(template.replace("§", value)) == [(start, start + len(value), rule)]


@pytest.mark.parametrize(
    "text",
    [
        "ana@example.com, noreply@tidepool.dev, git@github.com:a/b.git, react@18.2.0, icon@2x.png",
        "/home/runner/work, /home/user/a, /Users/<name>/a, /Users/.../a, src/home/index.ts",
        "localhost, 127.0.0.1, 10.0.0.0/8, host.docker.internal, settings.local.json, threading.local",
        "card " + "4242" * 4,
        f"order {CARD}",
        "arn:aws:iam::123456789012:root",
        "PORT=1\nMODE=a\nHOST=b\nLEVEL=c\nNAME=d\n",
    ],
)
def test_look_alikes_pass(text):
    assert find_private_details(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "alerts@tidepool.dev, platform-team@tidepool.dev, postmaster@tidepool.dev",
        "your-email@gmail.com, jane.doe@tidepool.dev, ana@your-server.com, ana@contoso.com",
        "ssh -i deploy.pem -p 2222 ana@bastion.tidepool.dev",
        "ssh-copy-id ana@nas.tidepool.dev",
        "rsync -a ./site/ ana@nas.tidepool.dev",
    ],
)
def test_role_boxes_placeholders_and_accounts_on_hosts_are_no_personal_mailboxes(text):
    assert find_private_details(text) == []


def test_a_mailbox_after_talk_of_ssh_is_found():
    assert len(find_private_details("For ssh access ask ana@tidepool.dev.")) == 1


def details(text, rule):
    return [text[start:end] for start, end, found_rule in find_private_details(text) if found_rule == rule]


@pytest.mark.parametrize(
    ("text", "paths"),
    [
        ("/home/ana", ["/home/ana"]),
        ("/home/a", ["/home/a"]),
        ("C:\\Users\\ana", ["C:\\Users\\ana"]),
        ('"C:\\\\Users\\\\ana\\\\app"', ["C:\\\\Users\\\\ana\\\\app"]),
        ("In /mnt/c/Users/ana/app!", ["/mnt/c/Users/ana/app"]),
        ("In /c/Users/ana", ["/c/Users/ana"]),
        ("cp /home/ana/a b/c", ["/home/ana/a"]),
        ("`/home/ana/My Files/a`", ["/home/ana/My Files/a"]),
        ("/home/ana/a:/home/ben/b", ["/home/ana/a", "/home/ben/b"]),
        ("/home/ana/a=/home/ben/b", ["/home/ana/a=/home/ben/b"]),
        ("/users/ana src/home/ana /home/<me> /home/runner /home/ana", ["/home/ana"]),
        ("/home/yourlogin /home/$USER /home/.cache", []),
        ("/c/home/ana 1:\\Users\\ana", []),
        ("~/home/ana ./home/ana ${ROOT}/home/ana https://home/ana GET /Users/ana", []),
    ],
)
def test_a_home_path_is_absolute_and_names_a_person(text, paths):
    assert details(text, "home-path") == paths


@pytest.mark.parametrize(
    ("text", "addresses"),
    [
        ("a@t.io", ["a@t.io"]),
        ("@ana, ana@ and ...ana@tidepool.dev", ["ana@tidepool.dev"]),
        ("Ana+test@Tidepool.dev", ["Ana+test@Tidepool.dev"]),
        ("ana@md.tidepool.dev", ["ana@md.tidepool.dev"]),
        ("ana.@tidepool.dev ana@2x.dev 密@tidepool.dev", []),
        ("logo@dark.png getty@tty1.service", []),
        ("https://ana@tidepool.dev", []),
    ],
)
def test_an_email_address_has_a_mailbox_and_a_domain(text, addresses):
    assert details(text, "email-address") == addresses


@pytest.mark.parametrize(
    ("text", "hosts"),
    [
        ("pkg.internal a.b.corp db1.lan", ["db1.lan"]),
        ("wiki.corp.tidepool.com", ["wiki.corp.tidepool.com"]),
        ("nas.local:8080 ana@box.local", ["nas.local", "box.local"]),
        ("nas1.local nas.local:8", []),
        ("db1.internal.js db1.internal()", []),
        ("http://.db1.internal db1.example.internal db1.corp.example.com", []),
        ("http://host.docker.internal http://db.svc.cluster.local", []),
        ("172.16.4.1 192.168.255.254", ["172.16.4.1", "192.168.255.254"]),
        ("10.4.256.7 10.4.7.0 10.4.7.255 172.32.4.7", []),
        ("192.168.1.1 172.17.0.2", []),
        ("version: 10.4.7.19", []),
    ],
)
def test_a_private_host_is_particular_to_one_network(text, hosts):
    assert details(text, "private-host") == hosts


@pytest.mark.parametrize(
    ("template", "value"),
    [
        ("§.dkr.ecr.eu-west-1.amazonaws.com", ACCOUNT),
        ("The account id is `§`.", ACCOUNT),
        ("account §", "731973197319"),
        ("/subscriptions/§/groups", UUID),
        ("AZURE_TENANT_ID=§", UUID),
    ],
)
def test_the_id_of_a_cloud_account_is_found_exactly(template, value):
    lead = "Some words. " * 20 + "\n"
    assert details(template.replace("§", value), "cloud-account-id") == [value]
    assert details(lead + template.replace("§", value), "cloud-account-id") == [value]


@pytest.mark.parametrize("text", ["account 111222333111", f"order {ACCOUNT}", f"account {ACCOUNT}-1"])
def test_a_made_up_account_or_another_number_passes(text):
    assert find_private_details(text) == []


@pytest.mark.parametrize(
    ("dump", "is_found"),
    [
        ("HOME=/root\nSHELL=/bin/sh\nTERM=xterm\nA=1\nB=2", True),
        ("HOME=/root\nSHELL=/bin/sh\nC=3\nA=1\nB=2", False),
        ("HOME=/root\nSHELL=/bin/sh\nTERM=xterm\nA=1", False),
        ("HOME=/root\nSHELL=/bin/sh\nPATH=$PATH:/opt\nA=1\nB=2", False),
    ],
)
def test_the_shells_own_variables_tell_a_dump_from_settings(dump, is_found):
    assert details(f"Output:\n{dump}\n", "environment-dump") == ([dump] if is_found else [])


AMEX = with_check_digit("37" + random_text(12, "123456789"))


@pytest.mark.parametrize(
    ("template", "card"),
    [
        ("§ is her Visa", CARD),
        ("Her card was declined twice last week:\n§", CARD),
        ("Some words. " * 20 + "Card §", CARD),
        ("§", f"{AMEX[:4]}-{AMEX[4:10]}-{AMEX[10:]}"),
        ("Card §", with_check_digit("36" + random_text(11, "123456789"))),
    ],
    ids=range(5),
)
def test_a_card_is_grouped_or_near_a_word_about_cards(template, card):
    assert details(template.replace("§", card), "payment-card") == [card]


@pytest.mark.parametrize(
    "number",
    [
        CARD[:-1] + str((int(CARD[-1]) + 1) % 10),
        with_check_digit("9" + CARD[1:-1]),
        "378282246" + "310005",
        with_check_digit("411122221111121"),
        with_check_digit("492918000005527"),
        f"id: {CARD}",
    ],
    ids=["check digit", "issuer", "published", "few digits", "zeros", "id"],
)
def test_a_number_that_is_nobodys_card_passes(number):
    assert find_private_details(f"card {number}") == []


def test_a_short_text_with_few_digits_holds_no_card():
    assert not may_hold_a_card("2026-03-02-ana-1234.md")
    assert may_hold_a_card("2026-03-02-ana-12345.md")


def test_details_are_listed_in_the_order_of_the_text():
    assert find_private_details("10.4.7.19 db1.lan ana@tidepool.dev /home/ana") == [
        (0, 9, "private-host"),
        (10, 17, "private-host"),
        (18, 34, "email-address"),
        (35, 44, "home-path"),
    ]
