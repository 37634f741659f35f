package main

import (
	"context"
	"errors"

	webapp "github.com/vuelex/vuelex/compiler/app"
)

func (a *app) serve(context.Context, webapp.Options, int, bool) error {
	return errors.New("--serve is not available")
}
