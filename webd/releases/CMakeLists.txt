target_sources(webd PRIVATE releases.c)
