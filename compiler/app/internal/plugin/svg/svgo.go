package svg

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"path/filepath"
	"sync"

	"github.com/vuelex/vuelex/compiler/app/internal/engine"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
)

//go:embed glue.js
var glue string

// An optimizer runs the project's own SVGO. That changes what a drawing does,
// as when it drops a viewBox or a title, and so cannot be left out.
//
// Most of the time to load SVGO goes into its libraries for CSS, which few drawings
// need. So it is first run without them, and again with them if it has called one.
type optimizer struct {
	first, whole func() (*engine.Func, error)
}

func newOptimizer(p plugin.Project, config any) *optimizer {
	load := func(e *engine.Engine, file string) (*engine.Func, error) {
		dir := engine.PackageDir("svgo", cmp.Or(engine.PackageDir(p.Package, p.Root), p.Root))
		if dir == "" {
			return nil, errors.New(p.Package + " needs the package svgo, which is not installed")
		}
		return bind(e, filepath.Join(dir, file), config)
	}
	const whole = "dist/svgo.browser.js"
	if object, ok := config.(*engine.Object); ok { // functions in the options belong to the configuration's engine
		only := sync.OnceValues(func() (*engine.Func, error) { return load(object.Engine(), whole) })
		return &optimizer{only, only}
	}
	return &optimizer{
		first: sync.OnceValues(func() (*engine.Func, error) {
			return load(engine.New(engine.Options{Dir: p.Root, Replace: withoutCSS}), "lib/svgo.js")
		}),
		whole: sync.OnceValues(func() (*engine.Func, error) { return load(engine.New(engine.Options{Dir: p.Root}), whole) }),
	}
}

func withoutCSS(specifier, _ string) string {
	switch engine.PackageOf(specifier) {
	case "css-tree", "csso", "css-select", "css-what":
		return "module.exports = host.require('vuelex:svgo', '').absent"
	case "vuelex:svgo":
		return glue
	}
	return ""
}

func bind(e *engine.Engine, file string, config any) (*engine.Func, error) {
	own, err := e.Run(context.Background(), glue)
	if err == nil {
		_, err = own.Func("beforeLoading").Call()
	}
	if err != nil {
		return nil, err
	}
	svgo, err := e.Import(context.Background(), file, filepath.Dir(file), "optimize")
	if err != nil {
		return nil, err
	}
	bound, err := own.Func("bind").Call(svgo.Get("optimize"), config)
	optimize, _ := bound.(*engine.Func)
	return optimize, err
}

func (o *optimizer) optimize(text, file string) (_ string, err error) {
	for _, load := range [...]func() (*engine.Func, error){o.first, o.whole} {
		var optimize *engine.Func
		var result any
		if optimize, err = load(); err == nil {
			result, err = optimize.Call(text, file)
		}
		if optimized, ok := result.(string); ok {
			return optimized, nil
		}
	}
	return "", cmp.Or(err, errors.New("SVGO has returned no text"))
}
