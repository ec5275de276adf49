.PHONY: lint-includes

lint-all: lint-includes

lint-includes:
	@scripts/check-includes
