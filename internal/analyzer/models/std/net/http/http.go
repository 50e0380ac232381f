package http

const (
	MethodConnect = "CONNECT"
	MethodDelete  = "DELETE"
	MethodGet     = "GET"
	MethodHead    = "HEAD"
	MethodOptions = "OPTIONS"
	MethodPatch   = "PATCH"
	MethodPost    = "POST"
	MethodPut     = "PUT"
	MethodTrace   = "TRACE"
)

const (
	StatusOK, StatusCreated, StatusAccepted, StatusNoContent                 = 200, 201, 202, 204
	StatusMovedPermanently, StatusFound, StatusSeeOther, StatusNotModified   = 301, 302, 303, 304
	StatusTemporaryRedirect, StatusPermanentRedirect                         = 307, 308
	StatusBadRequest, StatusUnauthorized, StatusForbidden, StatusNotFound    = 400, 401, 403, 404
	StatusMethodNotAllowed, StatusRequestTimeout, StatusConflict, StatusGone = 405, 408, 409, 410
	StatusPreconditionFailed, StatusUnprocessableEntity, StatusLocked        = 412, 422, 423
	StatusTooManyRequests, StatusInternalServerError, StatusNotImplemented   = 429, 500, 501
	StatusBadGateway, StatusServiceUnavailable, StatusGatewayTimeout         = 502, 503, 504
)
