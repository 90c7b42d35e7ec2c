"""The words of other languages, by their English meaning.

The readers know English only. They put the few words around a cue or a value into it, word for word.

Commas separate words. A final `*` allows an ending of up to three letters. Leave out any word that is
also English, and the spelling without accents, which is added.
"""

from collections.abc import Iterator
from functools import cache, lru_cache

from learning_hooks.secrets.text import is_unspaced, regex

CHINESE = {
    "password": "密码,密碼,口令", "token": "令牌,权杖,權杖,访问码",
    "secret": "密钥,秘钥,密鑰,金鑰,私钥,授权码", "credentials": "凭据,凭证,憑證,账密",
    "login": "登录,登入,账号,帐号,帳號", "is": "是,为,為,如下",
    "changed": "改成,改为,设成,设为,换成,换为,变成,置为,置成,新为", "manager": "管理器",
    "with": "用,使用,输入,填", "cryptography": "密码学,密码算法,密码套件", "now": "现在,目前", "of": "的",
    "and": "和", "in": "在,见,参考,位于", "named": "名为,叫", "user": "用户名,用户", "file": "文件",
    "version": "版本", "policy": "策略,规则", "length": "长度", "hash": "哈希,散列,摘要,校验和",
    "algorithm": "算法", "field": "字段", "reset": "重置", "format": "格式", "name": "名称",
    "encrypted": "加密", "commit": "提交", "request": "请求", "id": "编号,标识", "fingerprint": "指纹",
    "public": "公钥,公开,公共", "cache": "缓存", "page": "分页,翻页", "idempotency": "幂等", "access": "访问",
    "production": "生产,线上",
}  # fmt: skip
JAPANESE = {
    "password": "パスワード,パスフレーズ,パスコード,合言葉", "pass": "パス", "pin": "暗証番号",
    "token": "トークン", "secret": "シークレット,秘密鍵", "key": "キー,鍵",
    "credentials": "認証情報,資格情報", "login": "ログイン", "is": "は,が,を",
    "manager": "マネージャ,管理ツール", "now": "現在", "of": "の", "user": "ユーザー名,ユーザー",
    "file": "ファイル", "version": "バージョン", "policy": "ポリシー,規則", "length": "長さ",
    "hash": "ハッシュ,ダイジェスト,チェックサム", "algorithm": "アルゴリズム,方式", "field": "フィールド,欄",
    "reset": "リセット,再設定", "format": "形式", "name": "名前", "encrypted": "暗号化", "commit": "コミット",
    "request": "リクエスト", "id": "識別子", "fingerprint": "フィンガープリント", "public": "公開",
    "cache": "キャッシュ", "page": "ページ,ページング", "idempotency": "冪等", "primary": "主キー",
    "access": "アクセス", "production": "本番", "schema": "スキーマ",
}  # fmt: skip
KOREAN = {
    "password": "비밀번호,비밀 번호,패스워드,암호,비번", "token": "토큰",
    "secret": "시크릿,비밀키,비밀 키,인증키", "key": "키", "credentials": "자격 증명,인증 정보",
    "login": "로그인,계정", "is": "은,는,을,를", "of": "의", "user": "사용자,아이디", "file": "파일",
    "version": "버전", "policy": "정책,규칙", "length": "길이", "hash": "해시,체크섬",
    "algorithm": "알고리즘", "field": "필드", "reset": "재설정", "format": "형식", "name": "이름",
    "encrypted": "암호화", "commit": "커밋", "request": "요청", "id": "식별자", "fingerprint": "지문",
    "public": "공개", "cache": "캐시", "page": "페이지", "idempotency": "멱등", "access": "액세스,접근",
    "production": "운영", "package": "패키지", "cookie": "쿠키",
}  # fmt: skip
FRENCH = {
    "password": "mot de passe,mots de passe,mdp,motdepasse,phrase de passe,phrase secrète,code d'accès",
    "token": "jeton*", "key": "clé,clés,clef", "credentials": "identifiants",
    "is": "est,était,sont,reste,devient,vaut,sera",
    "changed": "changé*,modifié*,remplacé*,défini*,réinitialisé*", "manager": "gestionnaire",
    "now": "maintenant,désormais,toujours", "with": "avec", "of": "de,du,des", "for": "pour",
    "the": "le,la,les", "and": "et", "in": "dans,sous,voir", "named": "nommé*", "user": "utilisateur",
    "file": "fichier", "policy": "politique,règle*", "length": "longueur", "hash": "hachage,haché*,condensé",
    "algorithm": "algorithme", "field": "champ", "reset": "réinitialisation", "name": "nom",
    "encrypted": "chiffré*", "request": "requête", "id": "identifiant", "fingerprint": "empreinte",
    "public": "publique*", "private": "privé*,secrète", "primary": "primaire", "access": "accès",
    "your": "votre,vos,ton,ta", "my": "mon", "here": "ici", "example": "exemple",
    "replace": "remplace*,changez", "required": "obligatoire,requis",
}  # fmt: skip
GERMAN = {
    "password": "passwort*,passwörter,kennwort*,zugangscode", "secret": "geheimnis",
    "key": "schlüssel*,schluessel", "credentials": "zugangsdaten,anmeldedaten",
    "is": "ist,lautet*,sind,bleibt,heißt", "changed": "auf", "now": "jetzt,nun,weiterhin", "with": "mit",
    "for": "für,fuer", "of": "von,vom", "the": "der,das,dem,den", "and": "und", "in": "im,unter,siehe",
    "named": "namens", "user": "benutzer,benutzername*", "file": "datei", "policy": "richtlinie*,regel*",
    "length": "länge", "hash": "prüfsumme,gehasht", "algorithm": "algorithmus", "field": "feld",
    "encrypted": "verschlüsselt", "request": "anfrage", "fingerprint": "fingerabdruck",
    "public": "öffentlich*", "private": "geheim*", "primary": "primär", "foreign": "fremd",
    "idempotency": "idempotenz*", "page": "seiten,paginierung*", "access": "zugriff*,zugang*",
    "license": "lizenz", "your": "dein*,ihr*,euer", "my": "mein*", "here": "hier", "example": "beispiel",
    "replace": "ersetze*,einfügen,eintragen,ändern,aendern", "required": "erforderlich",
}  # fmt: skip
SPANISH = {
    "password": "contraseña*,clave de acceso", "key": "clave*,llave*", "pass": "clave*", "secret": "secreto",
    "credentials": "credenciales", "keyword": "palabra clave", "is": "es,será,siendo,queda,quedó",
    "changed": "cambió,cambiad*,cambiamos,restableció", "manager": "gestor", "now": "ahora", "with": "con",
    "of": "del", "for": "para", "the": "el,los,las", "and": "y", "in": "en,ver", "named": "llamad*",
    "user": "usuario", "file": "archivo", "version": "versión", "policy": "política", "length": "longitud",
    "algorithm": "algoritmo", "field": "campo", "reset": "restablecimiento", "format": "formato",
    "name": "nombre", "encrypted": "cifrad*", "request": "solicitud,petición", "id": "identificador",
    "fingerprint": "huella", "public": "pública*,público", "private": "privada,secreta",
    "primary": "primaria", "cache": "caché", "page": "paginación,página", "idempotency": "idempotencia",
    "access": "acceso", "production": "producción", "your": "tu,su", "my": "mi", "here": "aquí",
    "example": "ejemplo", "replace": "reemplaza*,cambiar*,cámbiame", "required": "obligatori*,requerid*",
}  # fmt: skip
PORTUGUESE = {
    "password": "senha*,palavra-passe,palavra passe", "key": "chave*", "secret": "segredo",
    "credentials": "credenciais", "keyword": "palavra-chave", "is": "é,são,ficou,fica,sendo",
    "changed": "alterad*,mudou,mudad*,trocad*,redefinid*", "manager": "gerenciador", "now": "agora",
    "of": "da", "in": "em,veja", "named": "chamad*", "user": "usuário,utilizador", "file": "arquivo,ficheiro",
    "version": "versão", "length": "tamanho", "reset": "redefinição", "name": "nome",
    "encrypted": "criptografad*", "request": "requisição", "page": "paginação", "idempotency": "idempotência",
    "access": "acesso", "production": "produção", "your": "sua,seu,tua", "my": "minha,meu",
    "example": "exemplo", "replace": "substitua,troque,altere", "required": "obrigatóri*",
}  # fmt: skip
RUSSIAN = {
    "password": "парол*,парольная фраза", "pin": "пин-код*", "token": "токен*", "secret": "секрет*",
    "key": "ключ*", "credentials": "учётные данные,креды,доступы", "login": "логин*",
    "is": "это,был,будет,стал,равен,такой", "changed": "смени*,смен*,измени*,изменён*,поменя*,сброшен*",
    "manager": "менеджер*", "now": "теперь,сейчас", "with": "с", "for": "для,от,к", "and": "и",
    "in": "в,из,см", "user": "пользовател*", "file": "файл*", "version": "верси*", "policy": "политик*",
    "length": "длин*", "hash": "хеш*,хэш*,сумма", "algorithm": "алгоритм*", "field": "поле",
    "reset": "сброс*", "format": "формат*", "name": "имя", "encrypted": "зашифрован*", "commit": "коммит*",
    "request": "запрос*", "id": "идентификатор*", "fingerprint": "отпечат*", "public": "публичн*,открыт*",
    "private": "приватн*,закрыт*,секретн*", "primary": "первичн*", "cache": "кэш*,кеш*",
    "page": "пагинаци*,страниц*", "idempotency": "идемпотентност*", "access": "доступ*", "api": "апи",
    "production": "прод*,боев*",
}  # fmt: skip
LANGUAGES = (CHINESE, JAPANESE, KOREAN, FRENCH, GERMAN, SPANISH, PORTUGUESE, RUSSIAN)

_UNACCENTED = str.maketrans("áàâãäçéèêëíîñóôõöúüё", "aaaaaceeeeiinoooouuе")
_SHORTEST_UNACCENTED = 4  # Without its accent, a shorter word is another word.
_LONGEST_ENDING = 3
_LONGEST_UNSPACED = 9
# German joins a noun to those that describe it: Datenbankpasswort.
_COMPOUND_ENDS = ("passwort", "kennwort", "schlüssel", "schluessel", "token")


def list_spellings(meaning: str) -> Iterator[str]:
    """Yield every entry for an English word."""
    for language in LANGUAGES:
        if meaning not in language:
            continue
        for word in language[meaning].split(","):
            yield word
            if len(word) >= _SHORTEST_UNACCENTED and not word.isascii() and not is_unspaced(word[0]):
                yield word.translate(_UNACCENTED)


@cache
def _build_dictionary() -> dict[str, str]:
    """Map each entry to its meaning. Of two meanings, the one that is listed first wins."""
    english: list[str] = []
    for language in LANGUAGES:
        english += language
    dictionary: dict[str, str] = {}
    for meaning in reversed(dict.fromkeys(english)):
        dictionary.update(dict.fromkeys(list_spellings(meaning), meaning))
    return dictionary


@cache
def _collect_phrases() -> dict[str, str]:
    """Map the entries of several words to their meanings."""
    entries = _build_dictionary().items()
    return {entry.rstrip("*"): meaning for entry, meaning in entries if " " in entry or "-" in entry}


@cache
def _collect_first_characters() -> frozenset[str]:
    return frozenset(entry[0] for entry in _build_dictionary() if is_unspaced(entry[0]))


def translate(words: str) -> str:
    """Return the words in lower case, with each one that is listed here replaced by its meaning."""
    words = words.lower().replace("’", "'").replace("：", ":")
    for phrase, meaning in _collect_phrases().items():
        words = words.replace(phrase, f" {meaning} ")
    return regex(r"[^\x00-\x60{-\xbf]+").sub(lambda letters: _translate_word(letters[0]), words)


def translate_name(name: str) -> str:
    """Turn `DeinPasswort` into "your password", and `MOT_DE_PASSE` into "password"."""
    words = regex(r"(?<=[a-z])(?=[A-Z])|[_\d]").sub(" ", name)
    return translate(translate(words).replace("-", " "))


@lru_cache(maxsize=4096)
def _translate_word(word: str) -> str:
    if is_unspaced(max(word)):
        return " ".join(["", *_translate_unspaced(word), ""])
    dictionary = _build_dictionary()
    stems = [f"{word[: len(word) - cut]}*" for cut in range(_LONGEST_ENDING + 1)]
    for entry in (word, *stems):
        if entry in dictionary:
            return dictionary[entry]
    for end in _COMPOUND_ENDS:
        if word.endswith(end) and len(end) < len(word) < 40:
            return f"{_translate_word(word.removesuffix(end))} {_translate_word(end)}"
    return word


def _translate_unspaced(text: str) -> Iterator[str]:
    """Take the longest listed word at each place. What lies between those stays as it is."""
    at = 0
    done = 0
    while at < len(text):
        word = _find_longest_entry(text, at)
        if not word:
            at += 1
            continue
        if done < at:
            yield text[done:at]
        yield _build_dictionary()[word]
        at += len(word)
        done = at
    if done < len(text):
        yield text[done:]


def _find_longest_entry(text: str, at: int) -> str | None:
    if text[at] not in _collect_first_characters():
        return None
    for size in range(_LONGEST_UNSPACED, 0, -1):
        if text[at : at + size] in _build_dictionary():
            return text[at : at + size]
    return None
