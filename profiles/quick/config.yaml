# The whole workflow with few replicates, offline, into results/quick.
cores: all
configfile: profiles/quick/settings.yaml
