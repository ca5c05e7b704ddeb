// Amlog analyses the logs of state-machine-driven masters: Tez, MapReduce,
// YARN, Flink and HBase.
package main

import (
	"os"

	"amlog/internal/cli"
)

func main() { os.Exit(cli.Main()) }
