"""Signing in. It is a request of its own, because Streamlit cannot set a cookie."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from engine.errors import RefusalError
from engine.store.passwords import SESSION_SECONDS
from preau import access
from preau.classroom.limiter import Limiter

_MAX_BYTES = 1000
_guesses = Limiter(each=5, overall=20)


async def _password(request: Request) -> str:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > _MAX_BYTES:
            raise RefusalError("wrong_password")
    return body.decode(errors="replace")


async def sign_in(request: Request) -> Response:
    try:
        attempt = _guesses.attempt(request.client.host if request.client else "")
        token = await run_in_threadpool(access.main_store().password.sign_in, await _password(request))
    except RefusalError as refusal:
        return JSONResponse({"refusal": vars(refusal.phrase)})
    _guesses.forgive(attempt)
    response = JSONResponse({})
    secure = request.url.scheme == "https"
    response.set_cookie(access.TEACHER_COOKIE, token, SESSION_SECONDS, httponly=True, samesite="strict", secure=secure)
    return response
