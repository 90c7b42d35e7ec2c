from datetime import datetime, timedelta


def deadline():
    return datetime.utcnow() + timedelta(hours=24)
