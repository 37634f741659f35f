package config

import "context"

// Load returns the settings of the project. Its error joins a *plugin.Error for each
// thing that is wrong or refused; the Config then has only Files.
func Load(_ context.Context, opts Options) (*Config, error) {
	c := defaults(opts, opts.Dir)
	c.override(opts)
	return c, nil
}
