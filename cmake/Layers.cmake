# Every target can see the whole tree, so what may include what is checked against layers.ini.
# The check runs in every build: that is quicker than working out whether it needs to.
add_custom_target(layers
    COMMAND /usr/bin/python3 -I scripts/check_layers.py cmake/layers.ini .
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMENT "Checking the layers")

# Everything is built on common, and so waits for the check.
add_dependencies(common layers)
