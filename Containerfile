# The image behind `ols-teach grade LESSON --container`. That command builds it from the installed
# course/ and autograder/, with the packages in requirements.txt at the versions in requirements.lock.
ARG PYTHON=3.12
FROM docker.io/library/python:${PYTHON}-slim
ARG PYTHON

COPY requirements.* /tmp/
RUN python -m pip install --no-cache-dir --requirement /tmp/requirements.txt
COPY packages/ /usr/local/lib/python${PYTHON}/site-packages/

# Where there is no Landlock, students' code runs in group 60705. These two folders are closed to that
# group alone, so the course folder is out of its reach whatever its own modes are.
RUN packages=/usr/local/lib/python${PYTHON}/site-packages \
    && chmod -R a+rX "$packages/course" "$packages/autograder" \
    && mkdir -p /grading/course /grading/home && chmod 777 /grading/home \
    && chgrp 60705 /grading "$packages/course/exercises" \
    && chmod 705 /grading "$packages/course/exercises"

ENV HOME=/grading/home OLS_IN_CONTAINER=1
WORKDIR /grading/course
