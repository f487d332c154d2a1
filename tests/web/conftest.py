from tests.helpers.serving import serve, served  # noqa: F401
