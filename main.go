// Command atom-operator runs the operator.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"os"
	"runtime/debug"
	"strings"

	"github.com/go-logr/logr"
	"go.uber.org/zap/zapcore"
	"k8s.io/apimachinery/pkg/api/resource"
	_ "k8s.io/client-go/plugin/pkg/client/auth" // Kubeconfigs that name an auth provider.
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client/config"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"

	"github.com/atom-operator/atom-operator/controllers"
)

// version is set by the linker in a release build.
var version string

func main() {
	options, logging := controllers.DefaultOptions(), zap.Options{StacktraceLevel: zapcore.PanicLevel}
	flags := flag.NewFlagSet("atom-operator", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	options.BindFlags(flags)
	logging.BindFlags(flags)
	config.RegisterFlags(flags)
	var memoryLimit resource.QuantityValue
	flags.Var(&memoryLimit, "memory-limit", "The container's memory `limit`, which the Go runtime then keeps within. GOMEMLIMIT wins over it.")
	showVersion := flags.Bool("version", false, "Print the version and exit.")

	err := parse(flags, os.Args[1:])
	if err == nil {
		err = options.Validate()
	}
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Println("Each flag can also be set in the environment: --max-replicas as ATOM_MAX_REPLICAS.")
		flags.SetOutput(os.Stdout)
		flags.PrintDefaults()
	case err != nil:
		fmt.Fprintln(os.Stderr, "atom-operator:", err)
		os.Exit(2)
	case *showVersion:
		fmt.Println("atom-operator", buildVersion())
	default:
		tuneMemory(memoryLimit.Value())
		if err := run(flags, &options, &logging); err != nil {
			fmt.Fprintln(os.Stderr, "atom-operator:", err)
			os.Exit(1)
		}
	}
}

// conventionalVariables are the names that Operator SDK projects and OLM use.
var conventionalVariables = map[string]string{
	"enable-webhooks":  "ENABLE_WEBHOOKS",
	"watch-namespaces": "WATCH_NAMESPACE",
}

// parse sets the flags from the environment and then, overriding it, from args.
// The environment is all that an OLM Subscription can set.
func parse(flags *flag.FlagSet, args []string) (err error) {
	flags.VisitAll(func(f *flag.Flag) {
		for _, name := range []string{conventionalVariables[f.Name], "ATOM_" + strings.ToUpper(strings.ReplaceAll(f.Name, "-", "_"))} {
			if value := os.Getenv(name); value != "" && err == nil && f.Name != "version" {
				if setErr := flags.Set(f.Name, value); setErr != nil {
					err = fmt.Errorf("invalid value %q for %s: %w", value, name, setErr)
				}
			}
		}
	})
	if err == nil {
		err = flags.Parse(args)
	}
	if err == nil && flags.NArg() > 0 {
		err = fmt.Errorf("unexpected argument %q; write a flag's value as --flag=value", flags.Arg(0))
	}
	return err
}

// tuneMemory yields to the Go runtime's own variables.
func tuneMemory(limit int64) {
	if os.Getenv("GOGC") == "" {
		// An operator mostly waits, so it can spare the time to collect twice as often.
		debug.SetGCPercent(50)
	}
	if limit > 0 && os.Getenv("GOMEMLIMIT") == "" {
		// A tenth is left for what the runtime does not count.
		debug.SetMemoryLimit(limit - limit/10)
	}
}

func run(flags *flag.FlagSet, options *controllers.Options, logging *zap.Options) error {
	ctx := ctrl.SetupSignalHandler()
	restConfig, err := config.GetConfig()
	if err != nil {
		return fmt.Errorf("finding the cluster: %w", err)
	}
	options.Version = buildVersion()
	restConfig.UserAgent = "atom-operator/" + options.Version
	configMap, err := options.ReadConfigMap(ctx, restConfig, flags)
	if err != nil {
		return err
	}

	logger := zap.New(zap.UseFlagOptions(logging))
	ctrl.SetLogger(logger)
	klog.SetLogger(logger)
	slog.SetDefault(slog.New(logr.ToSlogHandler(logger)))
	logger.Info("Starting", "version", options.Version, "watchNamespaces", options.WatchNamespaces)

	mgr, err := controllers.Setup(ctx, restConfig, *options)
	if err != nil {
		return err
	}
	configMap.Report(mgr)
	return mgr.Start(ctx)
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
