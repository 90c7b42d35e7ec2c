import pytest

from learning_hooks.secrets.privacy import find_private_details

from .made_up import random_text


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
