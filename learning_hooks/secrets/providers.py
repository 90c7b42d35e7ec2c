"""The tokens that services issue, by prefix.

To add one, add a row: what to call it, its prefixes, the alphabet of what follows a prefix, and
the least length of that. Lengths are floors, because services lengthen their tokens unannounced.
A token with no fixed prefix goes in `MARKED_FORMATS`, and a secret URL in `urls.py`.

The comment on a row says where its prefix and shape were checked:

    gitleaks, betterleaks, trufflehog, titus, kingfisher
                that scanner's published rule for the service
    OWNER/NAME  the vendor's own documentation or client in that GitHub repository, which gives the prefix
                but seldom the length
    common      the patterns of several unrelated public projects; no statement by the vendor was found
"""

ALNUM = "A-Za-z0-9"
HEX = "0-9a-fA-F"
CAPITALS = "A-Z0-9"
WORD = "A-Za-z0-9_"
URL_SAFE = "A-Za-z0-9_-"
DOTTED = "A-Za-z0-9_.-"
PADDED = "A-Za-z0-9_.=-"
BASE64 = "A-Za-z0-9+/=_-"

PREFIXED_FORMATS = (
    # AI
    ("Anthropic key", "sk-ant-", URL_SAFE, 32),  # gitleaks
    ("OpenAI key", "sk-proj- sk-svcacct- sk-admin- sk-None-", URL_SAFE, 32),  # gitleaks
    ("OpenRouter key", "sk-or-v1-", HEX, 48),  # betterleaks
    ("Langfuse secret key", "sk-lf-", URL_SAFE, 32),  # trufflehog
    ("secret API key", "sk- sk_", URL_SAFE, 20),  # gitleaks
    ("Amazon Bedrock key", "ABSK bedrock-api-key-", BASE64, 80),  # gitleaks
    ("Anyscale key", "esecret_", ALNUM, 20),  # common
    ("Apify token", "apify_api_", ALNUM, 30),  # betterleaks
    ("Brave Search key", "BSA", URL_SAFE, 26),  # betterleaks
    ("Browserbase key", "bb_live_", URL_SAFE, 20),  # common
    ("Cerebras key", "csk-", ALNUM, 40),  # betterleaks
    ("E2B key", "e2b_", HEX, 32),  # e2b-dev/E2B
    ("Firecrawl key", "fc-", HEX, 32),  # titus
    ("Fireworks key", "fw_", ALNUM, 20),  # titus
    ("Gemini key", "AQ.Ab8RN6", URL_SAFE, 40),  # betterleaks
    ("Groq key", "gsk_", ALNUM, 40),  # betterleaks
    ("Hugging Face token", "hf_ api_org_", ALNUM, 30),  # gitleaks
    ("Jina key", "jina_", URL_SAFE, 40),  # titus
    ("LangSmith key", "lsv2_pt_ lsv2_sk_", WORD, 32),  # betterleaks
    ("LlamaCloud key", "llx-", ALNUM, 40),  # kingfisher
    ("NVIDIA key", "nvapi-", URL_SAFE, 50),  # betterleaks
    ("Perplexity key", "pplx-", ALNUM, 40),  # gitleaks
    ("Pinecone key", "pcsk_", WORD, 50),  # betterleaks
    ("Replicate token", "r8_", ALNUM, 32),  # betterleaks
    ("Runpod key", "rpa_", ALNUM, 36),  # betterleaks
    ("Tavily key", "tvly-", URL_SAFE, 28),  # titus
    ("Together AI key", "tgp_v1_", URL_SAFE, 36),  # betterleaks
    ("Voyage AI key", "pa-", URL_SAFE, 40),  # titus
    ("Weights & Biases key", "wandb_v1_", WORD, 40),  # betterleaks
    ("xAI key", "xai-", URL_SAFE, 60),  # betterleaks
    # Clouds and hosting
    ("AWS access key", "AKIA ASIA ABIA ACCA", CAPITALS, 16),  # gitleaks
    ("AWS session token", "IQoJb3JpZ2lu FwoGZXIvYXdz FQoGZXIvYXdz", BASE64, 80),  # trufflehog
    ("AWS access key", "A3T", CAPITALS, 17),  # gitleaks
    ("Alibaba Cloud access key", "LTAI", ALNUM, 16),  # gitleaks
    ("Tencent Cloud access key", "AKID", ALNUM, 32),  # common
    ("Google API key", "AIza", URL_SAFE, 35),  # gitleaks
    ("Google OAuth client secret", "GOCSPX-", URL_SAFE, 24),  # kingfisher
    ("Google access token", "ya29.", DOTTED, 30),  # trufflehog
    ("Google refresh token", "1//0", URL_SAFE, 40),  # common
    ("Cloudflare token", "cfk_ cfut_ cfat_", ALNUM, 40),  # trufflehog
    ("Cloudflare origin CA key", "v1.0-", URL_SAFE, 140),  # gitleaks
    ("DigitalOcean token", "dop_v1_ doo_v1_ dor_v1_", HEX, 60),  # gitleaks
    ("Deno Deploy token", "ddp_ ddo_", ALNUM, 32),  # betterleaks
    ("Elastic Cloud key", "essu_", BASE64, 60),  # betterleaks
    ("Exoscale key", "EXO", ALNUM, 24),  # betterleaks
    ("Fly.io token", "fm1r_ fm1a_ fm2_ fo1_", BASE64, 40),  # gitleaks
    ("Heroku key", "HRKU-", URL_SAFE, 32),  # gitleaks
    ("Netlify token", "nfp_ nfc_ nfo_ nfu_ nfb_", ALNUM, 32),  # trufflehog
    ("OpenShift token", "sha256~", URL_SAFE, 40),  # gitleaks
    ("Render key", "rnd_", ALNUM, 24),  # betterleaks
    ("Scalingo token", "tk-us-", URL_SAFE, 40),  # gitleaks
    ("Vercel token", "vcp_ vci_ vca_ vcr_ vck_", URL_SAFE, 24),  # betterleaks
    ("Vercel Blob token", "vercel_blob_rw_", WORD, 32),  # vercel/storage
    ("Yandex Cloud key", "AQVN", URL_SAFE, 35),  # gitleaks
    # Databases and data
    ("Aiven password", "AVNS_", URL_SAFE, 16),  # common
    ("ClickHouse Cloud secret", "4b1d", ALNUM, 38),  # gitleaks
    ("CockroachDB Cloud key", "CCDB1_", WORD, 40),  # betterleaks
    ("Confluent secret", "cflt", BASE64, 56),  # titus
    ("Databricks token", "dapi dose", HEX, 32),  # gitleaks
    ("DataStax Astra token", "AstraCS:", "A-Za-z0-9:", 60),  # betterleaks
    ("dbt token", "dbtc_ dbtu_", URL_SAFE, 32),  # common
    ("MongoDB Atlas secret", "mdb_sa_sk_", URL_SAFE, 30),  # betterleaks
    ("Neon key", "napi_", ALNUM, 48),  # betterleaks
    ("PlanetScale credential", "pscale_pw_ pscale_tkn_ pscale_oauth_", PADDED, 32),  # gitleaks
    ("Prefect key", "pnu_ pnb_", ALNUM, 32),  # gitleaks
    ("Supabase token", "sbp_", WORD, 40),  # betterleaks
    ("Supabase secret key", "sb_secret_", URL_SAFE, 24),  # betterleaks
    ("Xata key", "xau_", ALNUM, 28),  # xataio/client-ts
    # Source, CI and packages
    ("GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_", ALNUM, 30),  # gitleaks
    ("GitHub token", "github_pat_", WORD, 50),  # gitleaks
    ("GitLab token", "glpat- gldt- glrt- glrtr- glcbt- glptt- glft- glimt-", DOTTED, 20),  # gitleaks
    ("GitLab token", "glagent- gloas- glsoat- glffct- glwt- GR1348941", DOTTED, 20),  # gitleaks
    ("Atlassian token", "ATATT ATCTT", BASE64, 60),  # gitleaks
    ("Bitbucket credential", "ATBB BBDC-", BASE64, 28),  # trufflehog
    ("Buildkite token", "bkua_ bkaa_ bkaj_ bkar_ bkct_ bkpt_ bkpat_ bkps_", DOTTED, 36),  # betterleaks
    ("CircleCI token", "CCIPAT_ CCIPRJ_", WORD, 50),  # betterleaks
    ("Clojars token", "CLOJARS_", ALNUM, 56),  # gitleaks
    ("Cloudsmith key", "csa_", ALNUM, 36),  # betterleaks
    ("Cargo registry token", "cio", ALNUM, 32),  # betterleaks
    ("Docker token", "dckr_pat_ dckr_oat_", URL_SAFE, 24),  # betterleaks
    ("Docker Swarm token", "SWMTKN-1-", URL_SAFE, 50),  # betterleaks
    ("Docker Swarm unlock key", "SWMKEY-1-", BASE64, 40),  # betterleaks
    ("Harness token", "pat. sat.", DOTTED, 60),  # trufflehog
    ("Inngest signing key", "signkey-prod- signkey-test- signkey-branch-", HEX, 32),  # inngest/inngest-py
    ("JFrog token", "AKCp cmVmdGtu", ALNUM, 52),  # gitleaks
    ("npm token", "npm_", ALNUM, 32),  # gitleaks
    ("NuGet key", "oy2", ALNUM, 43),  # kingfisher
    ("Octopus Deploy key", "API-", CAPITALS, 26),  # gitleaks
    ("Packagist credential", "packagist_ort_ packagist_out_ packagist_acs_", HEX, 60),  # kingfisher
    ("PyPI token", "pypi-", URL_SAFE, 60),  # gitleaks
    ("RubyGems key", "rubygems_", HEX, 48),  # gitleaks
    ("Sonar token", "squ_ sqp_ sqa_", HEX, 40),  # gitleaks
    ("Sourcegraph token", "sgp_", WORD, 40),  # gitleaks
    ("Trigger.dev key", "tr_prod_ tr_dev_ tr_stg_", ALNUM, 20),  # triggerdotdev/trigger.dev
    # Secrets, identity and networks
    ("1Password service account token", "ops_eyJ", BASE64, 60),  # gitleaks
    ("1Password secret key", "A3-", "A-Z0-9-", 36),  # gitleaks
    ("age secret key", "AGE-SECRET-KEY-1", CAPITALS, 50),  # gitleaks
    ("Doppler token", "dp.pt. dp.st. dp.ct. dp.sa. dp.scim. dp.audit.", DOTTED, 40),  # gitleaks
    ("Onfido token", "api_live. api_live_us. api_live_ca.", DOTTED, 20),  # betterleaks
    ("Ory credential", "ory_pat_ ory_wak_ ory_at_ ory_rt_ ory_st_", DOTTED, 28),  # ory/docs
    ("Pulumi token", "pul-", HEX, 40),  # gitleaks
    ("Tailscale key", "tskey-", URL_SAFE, 24),  # betterleaks
    ("Vault token", "hvs. hvb. hvr.", URL_SAFE, 24),  # gitleaks
    ("Vault token", "s.", ALNUM, 24),  # gitleaks
    # Monitoring and analytics
    ("Axiom token", "xaat- xapt-", URL_SAFE, 32),  # axiomhq/axiom-go
    ("Dynatrace token", "dt0c01. dt0s01. dt0s02. dt0s16.", DOTTED, 60),  # gitleaks
    ("Grafana token", "glsa_", WORD, 32),  # gitleaks
    ("Grafana token", "glc_ eyJrIjoi", BASE64, 32),  # gitleaks
    ("Honeycomb key", "hcaik_ hcxik_", ALNUM, 50),  # honeycombio/libhoney-go
    ("New Relic key", "NRAK- NRAA- NRII- NRIQ-", URL_SAFE, 25),  # gitleaks
    ("PostHog secret key", "phx_ phs_", URL_SAFE, 40),  # betterleaks
    ("Rootly key", "rootly_", HEX, 60),  # betterleaks
    ("Sentry token", "sntryu_ sntrya_ sntryi_", HEX, 60),  # gitleaks
    ("Sentry token", "sntrys_", BASE64, 60),  # gitleaks
    # Messaging and email
    ("Slack token", "xoxb- xoxp- xoxa- xoxr- xoxs- xoxo- xoxc- xapp-", URL_SAFE, 24),  # gitleaks
    ("Slack token", "xoxe- xoxe.xoxp- xoxe.xoxb-", URL_SAFE, 24),  # gitleaks
    ("Slack cookie", "xoxd-", "A-Za-z0-9+/=%_-", 40),  # betterleaks
    ("Brevo key", "xkeysib- xsmtpsib-", URL_SAFE, 60),  # gitleaks
    ("MailerSend token", "mlsn.", ALNUM, 30),  # betterleaks
    ("Mailgun key", "key-", HEX, 32),  # gitleaks
    ("OneSignal key", "os_v2_app_ os_v2_org_", ALNUM, 90),  # betterleaks
    ("Resend key", "re_", WORD, 30),  # kingfisher
    ("SendGrid key", "SG.", DOTTED, 60),  # gitleaks
    ("Twilio key", "SK", HEX, 32),  # gitleaks
    # Payments and commerce
    # gitleaks
    ("Stripe-style secret key", "sk_live_ sk_test_ sk_prod_ rk_live_ rk_test_ rk_prod_", ALNUM, 20),
    ("webhook signing secret", "whsec_", "A-Za-z0-9+/=", 24),  # standard-webhooks/standard-webhooks
    # braintree/braintree_python
    ("Braintree token", "access_token$production$ access_token$sandbox$", "A-Za-z0-9$", 49),
    ("Duffel token", "duffel_live_ duffel_test_", URL_SAFE, 40),  # gitleaks
    ("EasyPost key", "EZAK EZTK", ALNUM, 50),  # gitleaks
    ("Flutterwave secret key", "FLWSECK-", URL_SAFE, 32),  # trufflehog
    ("Flutterwave test key", "FLWSECK_TEST-", URL_SAFE, 12),  # gitleaks
    ("Paddle key", "pdl_live_apikey_ pdl_sdbx_apikey_", WORD, 40),  # betterleaks
    ("Plaid token", "access-production- access-development- access-sandbox-", URL_SAFE, 36),  # gitleaks
    ("Polar token", "polar_oat_ polar_pat_ polar_at_", URL_SAFE, 36),  # betterleaks
    ("SettleMint token", "sm_pat_ sm_aat_ sm_sat_", ALNUM, 16),  # gitleaks
    ("Shippo token", "shippo_live_ shippo_test_", HEX, 40),  # gitleaks
    ("Shopify token", "shpat_ shpca_ shppa_ shpss_", HEX, 32),  # gitleaks
    ("Square credential", "sq0atp- sq0csp-", URL_SAFE, 22),  # gitleaks
    ("Square or Meta token", "EAA", URL_SAFE, 56),  # gitleaks
    ("WooCommerce secret", "cs_", HEX, 40),  # kingfisher
    # Work and content tools
    ("Adobe client secret", "p8e-", URL_SAFE, 32),  # gitleaks
    ("Canva client secret", "cnvca", URL_SAFE, 48),  # betterleaks
    ("Contentful token", "CFPAT-", URL_SAFE, 40),  # trufflehog
    ("Dropbox token", "sl.", DOTTED, 100),  # gitleaks
    ("Figma token", "figd_ figu_", URL_SAFE, 36),  # betterleaks
    ("Frame.io token", "fio-u-", URL_SAFE, 60),  # gitleaks
    ("HubSpot token", "pat-na1- pat-na2- pat-eu1-", URL_SAFE, 36),  # trufflehog
    ("Linear token", "lin_api_ lin_oauth_", ALNUM, 36),  # gitleaks
    ("Mapbox secret token", "sk.eyJ", DOTTED, 50),  # kingfisher
    ("Notion token", "ntn_ secret_", ALNUM, 40),  # gitleaks
    ("Postman key", "PMAK-", URL_SAFE, 50),  # gitleaks
    ("Postman access key", "PMAT-", ALNUM, 26),  # kingfisher
    ("ReadMe key", "rdme_", ALNUM, 60),  # gitleaks
    ("Sanity token", "sk", ALNUM, 78),  # trufflehog
    ("Typeform token", "tfp_", PADDED, 40),  # gitleaks
    ("WakaTime key", "waka_", URL_SAFE, 36),  # betterleaks
    ("X bearer token", "AAAAAAAAAAAAAAAAAAAAA", "A-Za-z0-9%", 60),  # gitleaks
)

# What to call it, a mark that every such token holds, and its pattern.
MARKED_FORMATS = (
    ("JSON Web Token", ".", r"eyJ[\w-]{10,4000}+(?:\.[\w-]{0,16000}+){1,3}\.[\w-]{16,4000}"),  # trufflehog
    ("Airtable token", "pat", r"pat[A-Za-z0-9]{14}\.[0-9a-f]{64}"),  # gitleaks
    ("Azure key", "JQQJ99", r"[A-Za-z0-9]{32,52}JQQJ99[A-Za-z0-9]{18,40}"),  # microsoft/security-utilities
    ("Azure Functions key", "AzFu", r"[\w-]{44}AzFu[\w-]{6}=="),  # microsoft/security-utilities
    # microsoft/security-utilities
    ("Azure Storage key", "+ASt", r"[A-Za-z0-9+/]{76}\+ASt[A-Za-z0-9+/]{6}=="),
    ("Microsoft Entra client secret", "Q~", r"[\w~.-]{3}\dQ~[\w~.-]{30,33}[\w~-]"),  # gitleaks
    ("Discord bot token", ".", r"[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,40}"),  # titus
    ("Facebook token", "|", r"\d{15,16}\|[\w-]{27,40}"),  # gitleaks
    ("Firebase messaging key", ":APA91b", r"AAAA[\w-]{7}:APA91b[\w-]{100,200}"),  # common
    ("Mailchimp key", "-us", r"[0-9a-f]{32}-us\d{1,2}\b"),  # trufflehog
    ("Mailgun key", "-", r"[0-9a-f]{32}-[0-9a-f]{8}-[0-9a-f]{8}\b"),  # gitleaks
    ("New Relic licence key", "NRAL", r"[A-Za-z0-9]{36}NRAL\b"),  # trufflehog
    ("Rancher token", "token-", r"token-[a-z0-9]{5}:[a-z0-9]{50,64}\b"),  # common
    ("Salesforce session token", "00D", r"00D[A-Za-z0-9]{12,15}![\w.-]{60,260}\w"),  # betterleaks
    ("Telegram bot token", ":AA", r"(?:bot)?\d{8,12}:AA[\w-]{32,34}"),  # gitleaks
    ("Terraform token", ".atlasv1.", r"[A-Za-z0-9]{14}\.atlasv1\.[\w=-]{59,100}[A-Za-z0-9=]"),  # gitleaks
)
